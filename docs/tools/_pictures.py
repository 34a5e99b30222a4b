"""What the picture scripts share. Needs Pillow, and rsvg-convert on the PATH.

Some scripts borrow from tests/support, which `make pictures` puts on their path.
"""

import base64
import os
import subprocess
import tempfile
from pathlib import Path

import pygame
from PIL import Image

from speed_cabinet.ops.svg import Svg
from speed_sim import Cabinet

IMAGES = Path(__file__).resolve().parents[1] / "images"
NIGHT = "#0d1024"


def screenshot(scenario: str, at_ms: float) -> str:
    """The screen so far into a scenario, as the `href` of an SVG image."""
    with Cabinet(scenario=scenario) as cabinet, tempfile.TemporaryDirectory() as folder:
        cabinet.advance(at_ms)
        file = Path(folder, "screen.png")
        cabinet.screenshot(file)
        return f"data:image/png;base64,{base64.b64encode(file.read_bytes()).decode()}"


def image_of(surface: pygame.Surface, size: tuple[int, int] | None = None) -> Image.Image:
    image = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    return image.resize(size, Image.Resampling.LANCZOS) if size else image


def save_dithered(image: Image.Image, target: Path) -> None:
    palette = image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2)
    image.quantize(palette=palette).save(target, optimize=True)


def convert(pages: list[Svg], target: Path, *options: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{index}.svg") for index in range(len(pages))]
        for file, page in zip(files, pages, strict=True):
            file.write_bytes(page.to_bytes())
        command = ["rsvg-convert", "-f", target.suffix[1:], "-o", target, *options, *files]
        subprocess.run(command, check=True, env=os.environ | {"SOURCE_DATE_EPOCH": "0"})


def save_png(page: Svg, target: Path, width: int) -> None:
    convert([page], target, "--width", str(width))
    picture = Image.open(target).convert("RGB")
    picture.quantize(256, Image.Quantize.MEDIANCUT, kmeans=3).save(target, optimize=True)
