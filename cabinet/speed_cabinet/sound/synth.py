"""Tones and filtered noise, summed into samples."""

from array import array
from collections.abc import Callable, Iterator
from itertools import islice
from math import exp, sin, tau
from operator import add
from random import Random
from typing import NamedTuple

RATE_HZ = 48_000
FULL_SCALE = 32_767

_PER_MS = RATE_HZ // 1000
_BLOCK = 256
_RELEASE_MS = 8
_DECAY = 4.5  # each part falls by 39 dB over its length


class Tone(NamedTuple):
    start_ms: int
    length_ms: int
    hz: float
    level: float = 1.0
    bite: float = 0.0  # how far it modulates its own phase: 0 is a pure sine, 2 a buzz
    glide: float = 1.0  # the pitch at the end, relative to the start
    attack_ms: int = 2

    def wave(self) -> Iterator[float]:
        phase, step, bite = 0.0, tau * self.hz / RATE_HZ, self.bite
        bend = self.glide ** (1 / (self.length_ms * _PER_MS))
        while True:
            yield sin(phase + bite * sin(2 * phase))
            phase += step
            step *= bend


class Noise(NamedTuple):
    start_ms: int
    length_ms: int
    hz: float  # the middle of its band
    level: float = 1.0
    attack_ms: int = 1

    def wave(self) -> Iterator[float]:
        chance = Random(self.start_ms).random
        tuning = 2 * sin(tau / 2 * self.hz / RATE_HZ)
        soft = low = band = 0.0
        while True:  # a state-variable filter, on noise that has lost its hiss
            soft += 0.4 * (chance() - 0.5 - soft)
            low += tuning * band
            band += tuning * (soft - low - band)
            yield 6 * band


class Voice(NamedTuple):
    peak: float  # of full scale
    parts: tuple[Tone | Noise, ...]


def render(voice: Voice, rest: Callable[[], object] = lambda: None) -> "array[int]":
    """Mono samples. `rest` is called after each small block, to let other threads run."""
    length = max(part.start_ms + part.length_ms for part in voice.parts) * _PER_MS
    mix = array("f", bytes(4 * length))
    loudest = 0.0
    for part in voice.parts:
        shaped, at = _shaped(part), part.start_ms * _PER_MS
        while block := list(islice(shaped, _BLOCK)):
            mix[at : at + len(block)] = array("f", map(add, mix[at : at + len(block)], block))
            at += len(block)
            rest()
    blocks = [mix[at : at + 4 * _BLOCK] for at in range(0, length, 4 * _BLOCK)]
    for samples in blocks:
        loudest = max(loudest, *map(abs, samples))
        rest()
    scale = voice.peak * FULL_SCALE / loudest
    result = array("h")
    for samples in blocks:
        result.extend([int(sample * scale) for sample in samples])
        rest()
    return result


def _shaped(part: Tone | Noise) -> Iterator[float]:
    """The wave under an envelope that starts and ends at nothing, so that it cannot click."""
    length = part.length_ms * _PER_MS
    attack, release = part.attack_ms * _PER_MS, _RELEASE_MS * _PER_MS
    level, decay = part.level, exp(-_DECAY / length)
    for index, sample in zip(range(length), part.wave(), strict=False):
        if index < attack:
            sample *= _ease(index / attack)
        else:
            level *= decay
        if length - index <= release:
            sample *= _ease((length - index - 1) / release)
        yield sample * level


def _ease(x: float) -> float:
    return x * x * (3 - 2 * x)
