"""What a press means."""

from collections.abc import Sequence

from speed_engine import events as ev
from speed_engine import moves, rounds
from speed_engine.evolve import Ledger
from speed_engine.games import game_of
from speed_engine.model import CARD_CONTROLS, PILE_NAMES, PILES, SLAP, SLOTS, Phase, Press
from speed_engine.rules import (
    BEATEN_WINDOW,
    DOUBLE_TAP,
    DRUM_GUARD,
    FLIP_GUARD,
    MAX_LOCKOUT_FACTOR,
    MISS_MEMORY,
    MS,
)


def judge(ledger: Ledger, press: Press) -> None:
    state = ledger.state
    if press.control == SLAP:
        if state.phase is Phase.PLAY:
            _slap(ledger, press)
        elif state.phase is Phase.CLAIM:
            _claim(ledger, press)
    elif state.phase is Phase.PLAY and press.at >= state.players[press.seat].locked_until:
        if state.setup.seats[press.seat].assisted:
            _assisted(ledger, press)
        elif press.control in CARD_CONTROLS:
            _card(ledger, press, CARD_CONTROLS.index(press.control))


def _card(ledger: Ledger, press: Press, slot: int) -> None:
    state = ledger.state
    player = state.players[press.seat]
    if not player.slots[slot]:
        if slot in moves.drawable(state, press.seat):
            moves.draw(ledger, press.at, press.seat, slot)
    elif press.at - player.played_at[slot] > DOUBLE_TAP:
        piles: Sequence[int] = PILES
        if len(state.piles_for(player.slots[slot][0])) == len(PILES):
            if state.setup.seats[press.seat].assisted:
                ledger.record(ev.Selected(press.at, press.seat, slot))
                return
            piles = [press.seat if press.aim is None else press.aim]
        _attempt(ledger, press, [slot], piles)


def _assisted(ledger: Ledger, press: Press) -> None:
    if press.control not in CARD_CONTROLS + PILE_NAMES:
        return
    selected = ledger.state.players[press.seat].selected
    if selected is not None:
        ledger.record(ev.Selected(press.at, press.seat, None))
    if press.control in PILE_NAMES:
        slots = SLOTS if selected is None else [selected]
        _attempt(ledger, press, slots, [PILE_NAMES.index(press.control)])
    elif (slot := CARD_CONTROLS.index(press.control)) == selected:
        _attempt(ledger, press, [slot], [press.seat])
    else:
        _card(ledger, press, slot)


def _attempt(ledger: Ledger, press: Press, slots: Sequence[int], piles: Sequence[int]) -> None:
    """Play the first of these slots that fits one of these piles, or be beaten, or miss."""
    state = ledger.state
    at, seat = press.at, press.seat
    held = state.players[seat].slots
    cards = [(slot, held[slot][0]) for slot in slots if held[slot]]

    for slot, card in cards:
        for pile in piles:
            if card.rank in state.ranks_for(pile):
                moves.play(ledger, ev.Played(at, seat, slot, card, pile, press.exact))
                return

    excuses = [
        cover
        for cover in reversed(state.covers)
        if cover.pile in piles and cover.player != seat and at - cover.at <= BEATEN_WINDOW
    ]
    for slot, card in cards:
        for cover in excuses:
            if card.rank in state.setup.neighbours[cover.card.rank]:
                by, by_flip = at - cover.at, cover.player is None
                exact = press.exact and cover.exact
                ledger.record(ev.Beaten(at, seat, slot, card, cover.pile, by, by_flip, exact))
                return

    recent = sum(at - missed <= MISS_MEMORY for missed in state.players[seat].missed_at)
    lockout = state.setup.rules.lockout_ms * MS * min(2**recent, MAX_LOCKOUT_FACTOR)
    ledger.record(ev.Missed(at, seat, slots[0] if len(slots) == 1 else None, lockout))


def _slap(ledger: Ledger, press: Press) -> None:
    if moves.can_move(ledger.state, press.seat):
        ledger.record(ev.Slapped(press.at, press.seat, "refused"))
        return
    ledger.record(ev.Slapped(press.at, press.seat, "ready"))
    state = ledger.state
    flips_alone = (
        state.setup.rules.flip == "either"
        and press.at - state.flipped_at > FLIP_GUARD
        and game_of(state).can_flip(state)
    )
    if flips_alone or all(state.ready):
        moves.flip(ledger, press.at)


def _claim(ledger: Ledger, press: Press) -> None:
    if press.at - ledger.state.players[press.seat].slapped_at <= DRUM_GUARD:
        ledger.record(ev.Slapped(press.at, press.seat, "too soon"))
    else:
        ledger.record(ev.Slapped(press.at, press.seat, "claim"))
        rounds.end_round(ledger, press.at, "out", claimer=press.seat)
