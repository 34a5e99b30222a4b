"""Draws docs/images/layouts.png: one moment of a match in each of the four layouts."""

import sys
from pathlib import Path

import pygame
from PIL import Image

from speed_cabinet.display import Display

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests"))

from support.readable import LAYOUTS  # noqa: E402
from support.table_moments import MOMENTS  # noqa: E402

PLACES = {
    "upright": (0, 0, 560, 315),
    "cocktail": (0, 325, 560, 315),
    "portrait": (570, 0, 360, 640),
    "cocktail-portrait": (940, 0, 360, 640),
}

sheet = Image.new("RGB", (1300, 640), "#30344f")
for name, (x, y, width, height) in PLACES.items():
    config = LAYOUTS[name]
    display = Display(config)
    display.draw(MOMENTS["beaten"][0]().at(1600).scene(config))
    seen = pygame.transform.rotate(display.surface, config.rotate)
    picture = Image.frombytes("RGB", seen.size, pygame.image.tobytes(seen, "RGB"))
    sheet.paste(picture.resize((width, height), Image.Resampling.LANCZOS), (x, y))
sheet.save(ROOT / "docs" / "images" / "layouts.png", optimize=True)
