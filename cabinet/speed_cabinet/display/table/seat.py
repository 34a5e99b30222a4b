"""Decides what one player's side of the table shows at a moment."""

from math import ceil

from speed_cabinet.display.stage import Stage
from speed_cabinet.display.table import centre, effects, hand, scores
from speed_cabinet.display.table.callouts import Callout, callout_for, draw_callout
from speed_cabinet.display.table.hand import Mark
from speed_cabinet.display.table.moment import FLIGHT, Moment, latest
from speed_cabinet.display.table.places import Places, Side
from speed_engine import Phase, State
from speed_engine import events as ev
from speed_engine.games import game_of
from speed_engine.model import SLOTS, rival
from speed_engine.moves import drawable


def draw_seat(
    stage: Stage,
    moment: Moment,
    places: Places,
    side: Side,
    held: frozenset[str],
    cursor: int | None,
    keyed: bool,
) -> None:
    state, feed, seat, now = moment.state, moment.feed, side.seat, moment.now
    player, stockpiles = state.players[seat], moment.game.has_stockpiles
    calling = moment.calling and places.facing  # the call then has the callout's place
    callout = None if calling else callout_for(moment, seat)
    locked = moment.live and now < player.locked_until

    best_of, count = state.setup.rules.best_of, moment.count(seat)
    stage.still(scores.draw_count, side, count)
    stage.still(scores.draw_name, side, feed.name(seat), stockpiles, state.wins[seat], best_of)
    if side.has_tug:
        cells = scores.tug_cells(count, moment.count(rival(seat)))
        stage.still(scores.draw_tug, side, cells, _score(state))
    if moment.phase is not Phase.MATCH_OVER:
        crowded = side.chain_gives_way and (callout or calling)
        stage.still(scores.draw_chain, side, None if crowded else moment.chain(seat))
        if moment.game.has_reserves:
            rebuilt = ev.Rebuilt in map(type, moment.recent)
            stage.still(centre.draw_reserve, side, len(state.reserves[seat]), rebuilt)
        stage.still(hand.draw_draw_pile, side, len(player.draw))

    stage.still(hand.draw_tray, side, stockpiles)
    marks = _marks(moment, seat, callout, locked)
    for slot, depth in enumerate(_depths(moment, seat)):
        cards = player.slots[slot]
        card = cards[0] if depth and not moment.hidden else None
        mark = marks[slot] if depth or not cards else Mark.NONE
        stage.still(hand.draw_slot, side, slot, card, depth, mark, locked)
    if locked:
        left = (player.locked_until - now) / (player.locked_until - player.missed_at[-1])
        stage.still(hand.draw_lock, side, min(hand.LOCK_CELLS, ceil(hand.LOCK_CELLS * left)))
    else:
        # A bot's buttons, and a replay's, light as they are played.
        down = tuple(
            control in held or (now - played_at < FLIGHT and not moment.hidden)
            for control, played_at in zip(hand.SLOT_CONTROLS[seat], player.played_at, strict=True)
        )
        cursor = cursor if moment.live else None
        stage.still(hand.draw_buttons, side, down, cursor, keyed)
    stage.still(draw_callout, side, callout)


def _depths(moment: Moment, seat: int) -> list[int]:
    """How many cards have arrived in each slot."""
    depths = [len(cards) for cards in moment.state.players[seat].slots]
    if moment.dealing:
        dealt = effects.dealt_by(moment.elapsed)
        return [depth if slot < dealt else 0 for slot, depth in enumerate(depths)]
    for event in moment.in_air:
        if isinstance(event, ev.Drew | ev.Shifted) and event.player == seat:
            depths[event.slot] = 0
    return depths


def _marks(moment: Moment, seat: int, callout: Callout | None, locked: bool) -> list[Mark]:
    state = moment.state
    player = state.players[seat]
    marks = [Mark.NONE] * len(SLOTS)
    if locked:
        missed = latest(moment.feed.events, ev.Missed, seat)
        if missed and missed.slot is not None:
            marks[missed.slot] = Mark.WRONG
    elif moment.live:
        hinted = state.playable(seat) if state.setup.seats[seat].shows_hints else []
        if callout and callout.slot is not None and player.slots[callout.slot]:
            marks[callout.slot] = Mark.RINGED
        for slot in hinted + drawable(state, seat):
            marks[slot] = Mark.LIT
        if moment.nudged and moment.nudged[0] == seat:
            marks[moment.nudged[1]] = Mark.LIFTED
        if player.selected is not None:
            marks[player.selected] = Mark.LIFTED
    return marks


def _score(state: State) -> str:
    rules, parts = state.setup.rules, []
    if rules.best_of > 1:
        parts.append(f"GAME {state.game_number}")
    if game_of(state).has_rounds(rules):
        limit = f" OF {rules.max_rounds}" if rules.max_rounds else ""
        parts.append(f"ROUND {state.round}{limit}")
    return "  ·  ".join(parts)
