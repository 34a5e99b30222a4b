"""Puts the table together. Whatever is at rest is a still; only what moves is listed anew."""

from collections.abc import Mapping, Sequence
from math import ceil

from speed_cabinet.feed import MatchFeed
from speed_cabinet.input.controls import START, control_name
from speed_cabinet.scene import Scene
from speed_engine import MS, Card, Phase, State, next_due
from speed_engine import events as ev
from speed_engine.games import game_of
from speed_engine.model import PILE_NAMES, PILES, SEATS, SLAP, SLOTS, rival
from speed_engine.moves import drawable, is_stuck
from speed_engine.timers import nudge

from ..stage import Stage
from ..theme import SEAT_COLOURS
from . import banners, centre, effects, hand, scores
from .callouts import Callout, callout_for, draw_callout
from .hand import Mark
from .places import BANNER, Places, Side, around, places_for
from .recent import FLIGHT, MEMORY, latest

_CHAIN_HOP = 140 * MS
_NO_CURSORS: Mapping[int, int] = {}


def draw_table(
    stage: Stage,
    feed: MatchFeed,
    scene: Scene,
    *,
    hidden: bool = False,
    cursor: Mapping[int, int] = _NO_CURSORS,
    held: frozenset[str] | None = None,
    tappable: bool = True,
) -> None:
    """Draw a match over the whole stage; inside `stage.inset` it can be any size.

    `hidden` turns every card face down, `cursor` is each seat's slot stepped to with Tab, and
    `held` replaces the controls that are really held.
    """
    table = _Table(stage, feed, feed.time(scene.now), hidden, scene.held if held is None else held)
    table.draw_centre()
    for side in table.sides:
        with stage.turned(side.turned):
            table.draw_side(side, cursor.get(side.seat))
    table.tappable = tappable and None in feed.bots
    if table.tappable:
        stage.still(_offer_taps, table.places, tuple(bot is None for bot in feed.bots))
    if not hidden:
        table.draw_over()


class _Table:
    """One frame's look at a match."""

    def __init__(
        self, stage: Stage, feed: MatchFeed, now: int, hidden: bool, held: frozenset[str]
    ) -> None:
        self.stage, self.feed, self.now, self.hidden, self.held = stage, feed, now, hidden, held
        self.state = state = feed.state
        self.game = game_of(state)
        self.places = places_for(stage.portrait, stage.space.cocktail)
        self.sides = self.places.sides
        self.tappable = False
        self.elapsed = max(0, now - state.since)
        self.live = state.phase is Phase.PLAY and not hidden
        self.recent = [] if hidden else feed.recent(now - MEMORY)
        landed = now - FLIGHT
        self.in_air = [] if stage.calm else [event for event in self.recent if event.at > landed]
        self.nudged = nudge(state, now) if self.live else None
        self.stuck = self.live and now - state.moved_at >= FLIGHT and is_stuck(state)
        self.calling = self.live and not self.stuck and self.elapsed < banners.CALL
        self.counts = [
            player.cards_in_slots if self.game.has_stockpiles else player.cards_left
            for player in state.players
        ]

    def draw_centre(self) -> None:
        stage, state, places = self.stage, self.state, self.places
        owners: list[int | None] = [None, None]
        for event in self.recent:
            if type(event) is ev.Played:
                owners[event.pile] = event.player
        face_up = not self.hidden and state.phase is not Phase.COUNTDOWN
        for pile in PILES:
            card = self._top(pile) if face_up else None
            depth = min(3, len(state.piles[pile])) if card or not face_up else 0
            stage.still(centre.draw_bed, places, pile, owners[pile])
            stage.still(centre.draw_pile, places, pile, card, depth)

    def _top(self, pile: int) -> Card | None:
        """The card that shows on a pile while newer ones are still in the air."""
        landing = sum(
            event.pile == pile if isinstance(event, ev.Played) else bool(event.cards[pile])
            for event in self.in_air
            if isinstance(event, ev.Played | ev.Flipped)
        )
        cards = self.state.piles[pile]
        if landing < len(cards):
            return cards[landing]
        covered = [cover.card for cover in self.state.covers if cover.pile == pile]
        return covered[-1] if covered else None  # it has gone into a rebuilt reserve

    def draw_side(self, side: Side, cursor: int | None) -> None:
        stage, state, seat, now = self.stage, self.state, side.seat, self.now
        player, stats = state.players[seat], self.feed.stats.seats[seat]
        nudged = self.nudged[1] if self.nudged and self.nudged[0] == seat else None
        callout = None if self.hidden else callout_for(state, seat, self.recent, nudged, now)
        chain = stats.chain_at(now) if self.live else 0
        locked = self.live and now < player.locked_until

        stage.still(scores.draw_count, side, self.counts[seat])
        name, best_of = self.feed.name(seat), state.setup.rules.best_of
        stage.still(_draw_name, side, name, self.game.has_stockpiles, state.wins[seat], best_of)
        if side.tug:
            cells = scores.tug_cells(self.counts[seat], self.counts[rival(seat)])
            stage.still(scores.draw_tug, side, cells, _score(state))
        if not (side.chain_gives_way and (callout or (self.calling and self.places.facing))):
            hop = 0 if stage.calm else max(0, stats.played_at + _CHAIN_HOP - now)
            stage.still(scores.draw_chain, side, chain, min(10, 10 * hop // _CHAIN_HOP))
        if self.game.has_reserves:
            stage.still(centre.draw_reserve, side, len(state.reserves[seat]))
        stage.still(hand.draw_draw_pile, side, len(player.draw))
        stage.still(hand.draw_tray, side, self.game.has_stockpiles)
        self._draw_slots(side, callout, nudged, locked)
        if locked:
            left = (player.locked_until - now) / (player.locked_until - player.missed_at[-1])
            stage.still(hand.draw_lock, side, ceil(hand.LOCK_CELLS * left))
        else:
            stage.still(hand.draw_buttons, side, self._pressed(seat), cursor, self._keyed(seat))
        stage.still(draw_callout, side, callout)

    def _keyed(self, seat: int) -> bool:
        return self.feed.bots[seat] is None

    def _pressed(self, seat: int) -> frozenset[int]:
        """The slots whose buttons are down. A bot's or a replay's show as they are played."""
        played_at = self.state.players[seat].played_at
        return frozenset(
            [
                slot
                for slot, control in enumerate(hand.CONTROLS[seat])
                if control in self.held or self.now - played_at[slot] < FLIGHT
            ]
        )

    def _draw_slots(
        self, side: Side, callout: Callout | None, nudged: int | None, locked: bool
    ) -> None:
        state, seat = self.state, side.seat
        player = state.players[seat]
        marks = [Mark.NONE] * len(SLOTS)
        if locked:
            missed = latest(self.feed.events, ev.Missed, seat)
            if missed and missed.slot is not None:
                marks[missed.slot] = Mark.WRONG
        elif self.live:
            if state.setup.seats[seat].shows_hints:
                for slot in state.playable(seat):
                    marks[slot] = Mark.LIT
            if () in player.slots:
                for slot in drawable(state, seat):
                    marks[slot] = Mark.LIT
            if callout and callout.slot is not None and player.slots[callout.slot]:
                marks[callout.slot] = Mark.BEATEN
            for lifted in (nudged, player.selected):
                if lifted is not None:
                    marks[lifted] = Mark.LIFTED
        depths = [len(cards) for cards in player.slots]
        if state.phase is Phase.COUNTDOWN and not self.stage.calm:
            dealt = effects.dealt_by(self.elapsed)
            depths[dealt:] = [0] * len(depths[dealt:])
        for event in self.in_air:
            if isinstance(event, ev.Drew | ev.Shifted) and event.player == seat:
                depths[event.slot] = 0
        for slot, depth in enumerate(depths):
            card = player.slots[slot][0] if depth and not self.hidden else None
            mark = marks[slot] if depth or not player.slots[slot] else Mark.NONE
            self.stage.still(hand.draw_slot, side, slot, card, depth, mark, locked)

    def draw_over(self) -> None:
        """Labels, banners, and everything in the air."""
        stage, state = self.stage, self.state
        if self.live and not (self.stuck or self.calling):
            self._draw_labels()
        for side in self.sides:
            with stage.turned(side.turned):
                if state.phase is Phase.COUNTDOWN and not stage.calm:
                    depths = [len(cards) for cards in state.players[side.seat].slots]
                    effects.draw_deal(stage, side, depths, self.elapsed)
                if self.in_air:
                    effects.draw_flights(stage, side, self.in_air, self.now)
        if not stage.calm:
            self._draw_bursts()
        if self.live and not (self.stuck or self.calling):
            return
        for side in self.sides:
            if side.banner:
                with stage.turned(side.turned):
                    self._draw_banner(side)

    def _draw_labels(self) -> None:
        state = self.state
        hints = any(
            seat.shows_hints and bot is None
            for seat, bot in zip(state.setup.seats, self.feed.bots, strict=True)
        )
        aims = [_aim(self.held, seat) for seat in SEATS] if self.held else []
        for side in self.sides:
            if side.labels_y is not None:
                with self.stage.turned(side.turned):
                    for pile in PILES:
                        ranks = state.ranks_for(pile) if hints else None
                        aimer = aims.index(pile) if pile in aims else None
                        self.stage.still(centre.draw_label, side, pile, ranks, aimer)

    def _draw_bursts(self) -> None:
        start = self.now - FLIGHT - effects.BURST
        for event in self.recent:
            if event.at > start and type(event) is ev.Played:
                chain = self.feed.stats.seats[event.player].chain
                effects.draw_burst(self.stage, self.places, event, chain, self.now)

    def _draw_banner(self, side: Side) -> None:
        stage, state, places = self.stage, self.state, self.places
        if state.phase is Phase.COUNTDOWN:
            beat, scale = banners.beat_at(self.elapsed, stage.calm)
            if beat:
                stage.still(banners.draw_beat, places, side, beat, scale)
        elif self.calling:
            stage.still(banners.draw_call, places, side, self.game.call)
        elif self.stuck:
            self._draw_slap(side, banners.STUCK, state.moved_at)
        elif self.elapsed < FLIGHT and self.in_air:
            return  # the last card lands first
        elif state.phase is Phase.CLAIM:
            sizes = [len(cards) for cards in state.piles]
            if not places.facing:
                for at, size in zip(side.piles, sizes, strict=True):
                    stage.still(banners.draw_pile_count, at, size, size == min(sizes))
            self._draw_slap(side, banners.claim_line(sizes), state.since)
        else:
            self._draw_verdict(side)

    def _draw_slap(self, side: Side, line: str, since: int) -> None:
        state = self.state
        ready = state.ready if self.stuck else (False, False)
        keyed = tuple(map(self._keyed, SEATS))
        held = tuple(control_name(seat, SLAP) in self.held for seat in SEATS)
        self.stage.still(banners.draw_slap, side, line, ready, held, keyed)
        if self.tappable and side.banner:
            tapper = side.seat if keyed[side.seat] else rival(side.seat)
            self.stage.target(control_name(tapper, SLAP), around(side.banner, BANNER))
        due = next_due(state) or self.now
        left = min(1.0, max(0.0, (due - self.now) / max(1, due - since)))
        self.stage.still(banners.draw_timer, side, ceil(banners.TIMER_CELLS * left))

    def _draw_verdict(self, side: Side) -> None:
        stage = self.stage
        names = [self.feed.name(seat) for seat in SEATS]
        verdict = banners.verdict_of(self.state, self.feed.events, names)
        if verdict is None:
            return
        stage.still(banners.draw_verdict, self.places, side, verdict)
        if verdict.final and verdict.seat is not None and side.seat == 0:
            colour = SEAT_COLOURS[verdict.seat]
            if not self.places.facing:
                drop = banners.verdict_drop(self.elapsed, stage.calm)
                stage.still(banners.draw_crown, self.places, colour, drop)
            if not stage.calm:
                effects.draw_confetti(stage, colour, self.elapsed)


def _draw_name(
    stage: Stage, side: Side, name: str, stockpiles: bool, wins: int, best_of: int
) -> None:
    caption = "TO CLEAR" if stockpiles else "CARDS LEFT"
    scores.draw_name(stage, side, name, caption, wins, best_of // 2 + 1 if best_of > 1 else 0)


def _score(state: State) -> str:
    rules, parts = state.setup.rules, []
    if rules.best_of > 1:
        parts.append(f"GAME {state.game_number}")
    if game_of(state).has_rounds(rules):
        limit = f" OF {rules.max_rounds}" if rules.max_rounds else ""
        parts.append(f"ROUND {state.round}{limit}")
    return "  ·  ".join(parts)


def _aim(held: frozenset[str], seat: int) -> int | None:
    piles = [pile for pile in PILES if control_name(seat, PILE_NAMES[pile]) in held]
    return piles[0] if len(piles) == 1 else None


def _offer_taps(stage: Stage, places: Places, people: Sequence[bool]) -> None:
    """Each person has their cards, their draw pile to slap and their name to pause; the first
    has the piles too."""
    for side in places.sides:
        if people[side.seat]:
            with stage.turned(side.turned):
                tray, pitch = side.tray, side.card_width + 8
                for slot, control in enumerate(hand.CONTROLS[side.seat]):
                    stage.target(control, (side.slot(slot)[0] - pitch / 2, tray.y, pitch, tray.h))
                stage.target(control_name(side.seat, SLAP), around(side.draw, (100, 130)))
                stage.target(control_name(side.seat, START), around(side.name, (240, 80)))
    for pile, at in enumerate(places.sides[0].piles):
        control = control_name(people.index(True), PILE_NAMES[pile])
        stage.target(control, around(at, centre.pile_size(places)))
