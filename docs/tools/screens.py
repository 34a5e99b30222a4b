"""Draws the pictures of docs/playing.md, from a simulated visitor's presses."""

import sys
from pathlib import Path

import pygame
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests"))

from support.screen_moments import visit  # noqa: E402

SIZE = (640, 360)
# Each screen, and for how many milliseconds it is left to settle.
PICTURES = {"title": 1500, "how-to": 50, "join": 0, "options": 0, "initials": 7000, "result": 7000}


def main() -> None:
    for name, settle_ms in PICTURES.items():
        surface = visit(name).wait(settle_ms).look().surface
        picture = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
        picture = picture.resize(SIZE, Image.Resampling.LANCZOS)
        palette = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2)
        path = ROOT / f"docs/images/screen-{name}.png"
        picture.quantize(palette=palette).save(path, optimize=True)


if __name__ == "__main__":
    main()
