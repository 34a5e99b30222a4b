"""How the lower levels choose. Each is given the moves that it has noticed, and plans a chain."""

from collections.abc import Callable, Sequence
from random import Random

from speed_engine.bots.view import BLANK, Move, Ranks, View, moves_of
from speed_engine.model import put, rival

Choice = Callable[[View, Sequence[Move], Random], list[Move]]

SLIP_CHANCE = 0.06
SHORT_CHAIN = 2


def first_fit(view: View, moves: Sequence[Move], chance: Random) -> list[Move]:
    return [_unaimed(view, moves[0][0])]


def first_noticed(view: View, moves: Sequence[Move], chance: Random) -> list[Move]:
    """Any card that fits, and now and then any card at all."""
    slots = [slot for slot, _ in moves]
    if chance.random() < SLIP_CHANCE:
        slots = [slot for slot, rank in enumerate(view.mine) if rank != BLANK]
    return [_unaimed(view, slots[int(chance.random() * len(slots))])]


def short_chain(view: View, moves: Sequence[Move], chance: Random) -> list[Move]:
    """A card that fits both piles can wait: it is the least likely to lose its place."""
    slots = [slot for slot, _ in moves]
    chains = (_chain_from(view, move, view.mine, view.tops)[:SHORT_CHAIN] for move in moves)
    return max(chains, key=lambda chain: (len(chain), -slots.count(chain[0][0])))


def longest_chain(view: View, moves: Sequence[Move], chance: Random) -> list[Move]:
    """Of equally long chains, the one that leaves the rival the fewest moves."""

    def merit(chain: list[Move]) -> tuple[int, int]:
        tops = view.tops
        for slot, pile in chain:
            tops = put(tops, pile, view.mine[slot])
        return len(chain), -len(moves_of(view.theirs, tops, view.fits))

    return max((_chain_from(view, move, view.mine, view.tops) for move in moves), key=merit)


def _chain_from(view: View, move: Move, hand: Ranks, tops: Ranks) -> list[Move]:
    """The longest run on one pile that begins with this move."""
    slot, pile = move
    hand, tops = put(hand, slot, BLANK), put(tops, pile, hand[slot])
    fitting = view.fits[tops[pile]]
    onward = [_chain_from(view, (s, pile), hand, tops) for s, r in enumerate(hand) if r in fitting]
    return [move, *max(onward, key=len, default=())]


def _unaimed(view: View, slot: int) -> Move:
    """Where a card goes when no pile button is held."""
    return slot, view.seat if view.allows((slot, view.seat)) else rival(view.seat)
