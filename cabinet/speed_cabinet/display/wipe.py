"""The transition between screens: a band in both colours sweeps the old picture away."""

from pygame import Rect, Surface

from speed_engine import MS

from .compositor import Layer
from .motion import ease_in_out
from .sprites import css, sprite, svg
from .theme import AMBER, CYAN, NIGHT, WHITE

WIPE = 260 * MS
_SLAT = 40  # the old picture goes a slat at a time, so that only the band's path is repainted
_ROWS = 8
_LEAN = 0.2
_STRIPES = ((AMBER, 14), (NIGHT, 44), (WHITE, 6), (CYAN, 26))


@sprite
def _band(height: int) -> Surface:
    lean, x, body = height * _LEAN, 0, ""
    for colour, width in _STRIPES:
        body += f'<path d="M{x + lean} 0h{width + 1}l{-lean} {height}H{x}z" fill="{css(colour)}"/>'
        x += width
    return svg(round(x + lean) + 2, height, body)


class Wipe:
    def __init__(self, old: Surface, at: int) -> None:
        self.ends_at = at + WIPE
        self._size = width, height = old.size
        self._row = height // _ROWS
        picture = old.copy()
        self._slats = [
            [picture.subsurface(Rect(x, y, _SLAT, self._row)) for x in range(0, width, _SLAT)]
            for y in range(0, height, self._row)
        ]

    def layer(self, now: int) -> Layer:
        width, height = self._size
        band = _band(self._row).surface
        done = ease_in_out(min(1.0, max(0.0, 1 - (self.ends_at - now) / WIPE)))
        start = -band.width - height * _LEAN
        layer = Layer()
        for row, slats in enumerate(self._slats):
            y = row * self._row
            x = round(start + (width - start) * done) + round((height - y - self._row) * _LEAN)
            first = max(0, (x + band.width // 2 + _SLAT // 2) // _SLAT)
            layer.items += [
                (slat, (*slat.get_offset(), _SLAT, self._row), 255) for slat in slats[first:]
            ]
            layer.items.append((band, (x, y, *band.size), 255))
        layer.boxes = [box for _, box, _ in layer.items]
        return layer
