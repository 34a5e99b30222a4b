"""Seeded chance, built only on `Random.random()`: the one stream that Python promises to keep."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

T = TypeVar("T")


def stream(seed: int, purpose: str) -> Random:
    """A stream of its own for each purpose, so that one use of chance never shifts another."""
    return Random(f"{seed}/{purpose}")


def shuffled(items: Iterable[T], chance: Random) -> tuple[T, ...]:
    result = list(items)
    for last in range(len(result) - 1, 0, -1):
        other = int(chance.random() * (last + 1))
        result[last], result[other] = result[other], result[last]
    return tuple(result)


def coin_toss(chance: Random) -> int:
    return int(chance.random() * 2)
