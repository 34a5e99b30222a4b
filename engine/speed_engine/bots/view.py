"""What a person at the cabinet could see. A bot decides from this alone, never from a State."""

from typing import NamedTuple

from speed_engine.cards import RANKS, Stack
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
    my_hidden: int  # how many face-down cards are still to come into the slots
    their_hidden: int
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


def look(state: State, seat: int) -> View:
    me, them = state.players[seat], state.players[rival(seat)]
    game = game_of(state)
    return View(
        seat,
        (*state.setup.neighbours, frozenset()),
        state.phase,
        _faces(state.piles) if state.phase is Phase.PLAY else (BLANK, BLANK),
        _faces(me.slots),
        _faces(them.slots),
        len(me.draw),
        len(them.draw),
        drawable(state, seat),
        bool(drawable(state, rival(seat))),
        me.selected,
        state.ready[seat],
        game.can_flip(state),
        me.locked_until,
        me.slapped_at,
        state.flipped_at,
    )


def moves_of(hand: Ranks, tops: Ranks, fits: Fits) -> list[Move]:
    """Every play that a hand has, leftmost card first."""
    return [(s, pile) for s, rank in enumerate(hand) for pile in PILES if rank in fits[tops[pile]]]


def _faces(stacks: tuple[Stack, ...]) -> Ranks:
    return tuple([cards[0].rank if cards else BLANK for cards in stacks])
