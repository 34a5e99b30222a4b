"""Draws the pictures of docs/operating.md, from a simulated operator's presses."""

import sys
import tempfile
from pathlib import Path

import pygame
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests"))

from support.operator import Operator  # noqa: E402
from support.service_moments import tour  # noqa: E402

PICTURES = {"input test": "service-input-test", "wizard": "service-wizard"}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        operator = Operator(Path(folder), kiosk=True, sockets=[1])
        for name in tour(operator):
            if name in PICTURES:
                surface = operator.rig.draw().surface
                picture = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
                picture = picture.resize((960, 540), Image.Resampling.LANCZOS)
                palette = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2)
                path = ROOT / f"docs/images/{PICTURES[name]}.png"
                picture.quantize(palette=palette).save(path, optimize=True)
        operator.rig.close()


if __name__ == "__main__":
    main()
