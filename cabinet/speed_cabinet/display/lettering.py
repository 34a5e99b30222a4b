"""Text in the one bundled typeface."""

import functools
import io
from pathlib import Path

import pygame.font
from pygame import Surface

from .sprites import clear, glowing, sprite
from .theme import Colour

CAP_HEIGHT = 0.727  # of the size
_LINE_HEIGHT = 1.24
_TRACKED_UP_TO = 26  # the face is cut for headlines, and needs air between letters when small
_FONTS = Path(__file__).parent / "fonts"


@functools.cache
def _face(italic: bool) -> pygame.font.Font:
    pygame.font.init()
    file = _FONTS / f"InterDisplay-ExtraBold{'Italic' * italic}.otf"
    # Read at once: an open font file would go back to the disk for each new glyph.
    return pygame.font.Font(io.BytesIO(file.read_bytes()), 20)


def _font(size: int, italic: bool) -> pygame.font.Font:
    if not pygame.font.get_init():
        _face.cache_clear()
    font = _face(italic)
    if font.point_size != size:
        font.point_size = size
    return font


def _runs(text: str, size: int) -> list[str]:
    printable = [letter if letter.isprintable() else " " for letter in text]
    return printable if size <= _TRACKED_UP_TO else ["".join(printable)]


def _advance(font: pygame.font.Font, run: str) -> int:
    return font.size(run)[0] + (2 if run == " " else 0)


@functools.lru_cache(maxsize=2048)
def text_width(text: str, size: int, italic: bool = False) -> int:
    font = _font(size, italic)
    return sum(_advance(font, run) for run in _runs(text, size))


def typeset(text: str, size: int, colour: Colour, italic: bool) -> Surface:
    """One line, with the middle of its capitals at the middle of the picture."""
    height = 2 * round(size * _LINE_HEIGHT / 2)
    line = clear(max(1, text_width(text, size, italic)), height, colour)
    font = _font(size, italic)
    x, y = 0, round((height + size * CAP_HEIGHT) / 2) - font.get_ascent()
    for run in _runs(text, size):
        if font.size(run)[0]:
            line.blit(font.render(run, True, colour), (x, y))
        x += _advance(font, run)
    ink = line.get_bounding_rect()
    spare = max(0, min(ink.top, height - ink.bottom) - 1)
    return line.subsurface(0, spare, line.width, height - 2 * spare).copy()


@sprite
def lettering(text: str, size: int, colour: Colour, italic: bool, glow: Colour | None) -> Surface:
    line = typeset(text, size, colour, italic)
    return glowing(line, glow, min(28, 6 + size // 6), 0.6) if glow else line


@functools.lru_cache(maxsize=512)
def fitted(text: str, size: int, italic: bool, width: int) -> int:
    """The largest size, up to `size`, at which `text` is no wider than `width`."""
    while size > 6 and (natural := text_width(text, size, italic)) > width:
        size = max(6, min(size - 1, size * width // natural + 1))
    return size


@functools.lru_cache(maxsize=256)
def wrapped(text: str, size: int, width: int) -> tuple[str, ...]:
    """`text` in lines no wider than `width`; a word that is wider is broken."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        line = ""
        for word in paragraph.split():
            if line and text_width(f"{line} {word}", size) > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}" if line else word
            while len(line) > 1 and text_width(line, size) > width:
                cut = 1
                while text_width(line[: cut + 1], size) <= width:
                    cut += 1
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return tuple(lines)
