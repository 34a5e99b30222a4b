"""What a person at the cabinet could see. A bot decides from this alone, never from a State."""

from typing import NamedTuple

from speed_engine.cards import RANKS, Card, Stack
from speed_engine.games import game_of
from speed_engine.model import PILES, Phase, State, put, rival
from speed_engine.moves import drawable

BLANK = len(RANKS)
"""The rank of an empty place, or of a card whose face has not been seen. It fits nothing."""

Ranks = tuple[int, ...]
Move = tuple[int, int]  # a slot, and the pile for its card
Fits = tuple[frozenset[int], ...]  # for each rank and BLANK, the ranks that may be played on it


class View(NamedTuple):
    seat: int
    fits: Fits
    phase: Phase
    tops: Ranks
    mine: Ranks
    theirs: Ranks
    seen: frozenset[Card]  # every face shown since this round opened
    gaps: list[int]  # the slots that it could draw into by hand
    rival_has_gaps: bool
    selected: int | None
    ready: bool
    can_flip: bool
    locked_until: int
    slapped_at: int
    flipped_at: int

    def moves(self) -> list[Move]:
        return moves_of(self.mine, self.tops, self.fits)

    def allows(self, move: Move) -> bool:
        slot, pile = move
        return self.mine[slot] in self.fits[self.tops[pile]]

    def rival_can_move(self) -> bool:
        return self.rival_has_gaps or bool(moves_of(self.theirs, self.tops, self.fits))

    def after(self, move: Move) -> "View":
        """The table as it should be after this move, whatever card then fills the slot."""
        slot, pile = move
        return self._replace(
            tops=put(self.tops, pile, self.mine[slot]), mine=put(self.mine, slot, BLANK)
        )


def look(state: State, seat: int, seen_before: frozenset[Card] = frozenset()) -> View:
    me, them = state.players[seat], state.players[rival(seat)]
    tops: Ranks = (BLANK, BLANK)
    seen: frozenset[Card] = frozenset()
    if state.phase is Phase.PLAY:
        tops = _faces(state.piles)
        seen = seen_before.union(
            [cards[0] for cards in state.piles + me.slots + them.slots if cards]
        )
    return View(
        seat,
        (*state.setup.neighbours, frozenset()),
        state.phase,
        tops,
        _faces(me.slots),
        _faces(them.slots),
        seen,
        drawable(state, seat),
        bool(drawable(state, rival(seat))),
        me.selected,
        state.ready[seat],
        game_of(state).can_flip(state),
        me.locked_until,
        me.slapped_at,
        state.flipped_at,
    )


def moves_of(hand: Ranks, tops: Ranks, fits: Fits) -> list[Move]:
    """Every play that a hand has, leftmost card first."""
    return [(s, pile) for s, rank in enumerate(hand) for pile in PILES if rank in fits[tops[pile]]]


def _faces(stacks: tuple[Stack, ...]) -> Ranks:
    return tuple([cards[0].rank if cards else BLANK for cards in stacks])
