"""Paints a frame by repainting only where it differs from the last one."""

from itertools import zip_longest
from typing import NamedTuple

from pygame import Rect, Surface

Box = tuple[int, int, int, int]
Item = tuple[Surface, Box, int]  # a sprite, where it goes on the canvas, and its alpha


class Text(NamedTuple):
    """A string on the screen, and the box of its capitals on the canvas."""

    string: str
    rect: Rect


class Layer:
    """A run of sprites, back to front, with the texts and tap targets among them."""

    __slots__ = ("boxes", "items", "targets", "texts", "veils")

    def __init__(self) -> None:
        self.items: list[Item] = []
        self.boxes: list[Box] = []
        self.texts: list[Text] = []
        self.targets: list[tuple[str, Rect]] = []
        self.veils = False  # whether what lies beneath can no longer be read or tapped


_NOTHING = Layer()


class Compositor:
    def __init__(self, canvas: Surface, backdrop: Surface) -> None:
        self._canvas = canvas
        self._backdrop = backdrop
        self._shown: list[Layer] | None = None

    def paint(self, layers: list[Layer]) -> None:
        shown, self._shown = self._shown, layers
        if shown is None:
            self._repaint([self._canvas.get_rect()], layers)
            return
        changed: list[Box] = []
        for old, new in zip_longest(shown, layers, fillvalue=_NOTHING):
            if old is not new and old.items != new.items:
                changed += _differences(old, new)
        if changed:
            self._repaint(_merged(changed), layers)

    def _repaint(self, areas: list[Rect], layers: list[Layer]) -> None:
        canvas = self._canvas
        blit = canvas.blit
        items: list[Item] = []
        boxes: list[Box] = []
        for layer in layers:
            items += layer.items
            boxes += layer.boxes
        for area in areas:
            canvas.set_clip(area)
            blit(self._backdrop, (0, 0))
            for index in area.collidelistall(boxes):
                picture, box, alpha = items[index]
                if alpha == 255:
                    blit(picture, box)
                else:
                    picture.set_alpha(alpha)
                    blit(picture, box)
                    picture.set_alpha(255)
        canvas.set_clip(None)


def _differences(old: Layer, new: Layer) -> list[Box]:
    moved = set(old.items).symmetric_difference(new.items)
    stayed = [item for item in old.items if item not in moved]
    if stayed != [item for item in new.items if item not in moved]:  # restacked
        return old.boxes + new.boxes
    return [box for _, box, _ in moved]


def _merged(boxes: list[Box]) -> list[Rect]:
    """Areas that cover `boxes`, joined wherever that paints fewer pixels."""
    areas: list[Rect] = []
    for box in sorted(boxes, key=lambda box: -box[2] * box[3]):
        area = Rect(box)
        for index in area.collidelistall(areas):
            other = areas[index]
            both = other.union(area)
            if both.w * both.h <= other.w * other.h + area.w * area.h:
                areas[index] = both
                break
        else:
            areas.append(area)
    return areas
