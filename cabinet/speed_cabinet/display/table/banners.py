"""What the table shouts at both players: the countdown, "SLAP!", and how play ended."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from speed_cabinet.input.controls import control_name
from speed_engine import MS, Phase, State
from speed_engine import events as ev
from speed_engine.games import game_of
from speed_engine.model import SEATS, SLAP
from speed_engine.rules import BEAT, DEAL

from ..art import glowing_icon
from ..motion import overshoot, progress
from ..stage import Stage
from ..theme import FAINT, INK, MUTED, SEAT_COLOURS, VIOLET, WHITE, Colour, Point, mix
from .centre import pile_size
from .places import BANNER, CALLOUT, Places, Side, around
from .recent import latest

CALL = 550 * MS
TIMER_CELLS = 20
STUCK = "NOBODY CAN MOVE"
POP_SCALES = (0.6, 0.88, 1.08, 1.0)
_POP = 160 * MS
_WHY: dict[ev.Ending, str] = {
    "out": "FIRST TO PLAY EVERY CARD",
    "dead": "DEAD TABLE: FEWER CARDS WINS",
    "blocked": "BLOCKED: NOBODY CAN MOVE",
    "short": "TOO FEW CARDS FOR ANOTHER DEAL",
    "rounds": "LAST ROUND: FEWER CARDS WINS",
}


class Verdict(NamedTuple):
    heading: str
    seat: int | None
    headline: str
    reason: str
    cards: tuple[int, ...]
    final: bool = False


def beat_at(elapsed: int, calm: bool) -> tuple[int, float]:
    """The number being called (0 during the deal), and how large it is."""
    beat, into = divmod(elapsed - DEAL, BEAT)
    step = len(POP_SCALES) - 1
    return min(3, max(0, beat + 1)), POP_SCALES[step if calm else min(step, into * step // _POP)]


def draw_beat(stage: Stage, places: Places, side: Side, beat: int, scale: float) -> None:
    x, y = side.banner or stage.centre
    size = 126 if places.facing else 200
    if not places.facing:
        y = side.piles[0][1]
    stage.panel(around((x, y), (size, size)), WHITE, lit=True, radius=size // 2)
    stage.text(str(beat), (x - 3, y), round(size * 0.75), italic=True, glow=VIOLET, scale=scale)


def draw_call(stage: Stage, places: Places, side: Side, call: str) -> None:
    """ "SPEED!", kept clear of the ranks that have just been turned."""
    at, size = (side.callout, CALLOUT) if places.facing else (side.banner or (0, 0), BANNER)
    at = (at[0], at[1] + (0 if places.facing else 18))
    stage.panel(around(at, (size[0], 90)), WHITE, lit=True)
    stage.text(call.upper(), at, 84, italic=True, glow=VIOLET, fit=size[0] - 30)


def draw_slap(
    stage: Stage,
    side: Side,
    line: str,
    ready: Sequence[bool],
    held: Sequence[bool],
    keyed: Sequence[bool],
) -> None:
    x, y = side.banner or stage.centre
    stage.panel(around((x, y), BANNER), WHITE, lit=True)
    stage.text("SLAP!", (x, y - 22), 72, italic=True, glow=VIOLET)
    stage.text(line, (x, y + 24), 17, MUTED, fit=250)
    for seat in SEATS:
        control = control_name(seat, SLAP)
        at = (x + (-170 if seat == side.seat else 170), y - 14)
        colour = SEAT_COLOURS[seat]
        if ready[seat]:
            stage.button(at, colour, 56, lit=True)
            stage.icon("tick", at, 28, INK)
            stage.text("READY", (at[0], y + 28), 16, colour)
        elif keyed[seat] and control in stage.keys:
            stage.key_cap(stage.keys[control], at, colour, 48, lit=held[seat])
        else:
            stage.button(at, colour, 56, lit=held[seat])


def draw_timer(stage: Stage, side: Side, cells: int) -> None:
    x, y = side.banner or stage.centre
    stage.meter(around((x, y + 47), (400, 10)), cells, TIMER_CELLS, WHITE)


def claim_line(sizes: Sequence[int]) -> str:
    if min(sizes) == max(sizes):
        return "TO CLAIM A PILE"
    return f"TO TAKE {min(sizes)}, NOT {max(sizes)}"


def draw_pile_count(stage: Stage, at: Point, count: int, smaller: bool) -> None:
    x, y = at[0], at[1] - 44
    stage.panel(around((x, y), (150, 130)), WHITE if smaller else FAINT, lit=smaller)
    stage.text(str(count), (x, y - 16), 76, WHITE if smaller else MUTED, italic=True)
    stage.text("CARD" if count == 1 else "CARDS", (x, y + 38), 17, MUTED)


def verdict_of(state: State, events: Sequence[ev.Event], names: Sequence[str]) -> Verdict | None:
    if state.phase is Phase.ROUND_OVER and (ended := latest(events, ev.RoundEnded)):
        heading, claimed = f"ROUND {state.round}", latest(events, ev.Claimed)
        why = _WHY["blocked"] if ended.reason == "blocked" else "TAKES THE SMALLER PILE"
        if claimed is None:
            return Verdict(heading, None, "NO CLAIM", why, ended.cards)
        headline = f"{names[claimed.player]} CLAIMS".upper()
        return Verdict(heading, claimed.player, headline, why, ended.cards)
    game = latest(events, ev.GameEnded)
    if game is None:
        return None
    final = state.phase is Phase.MATCH_OVER
    heading = game_of(state).title.upper()
    if state.setup.rules.best_of > 1:
        heading = "MATCH" if final else f"GAME {state.game_number}"
        heading += f"  ·  {state.wins[0]} – {state.wins[1]}"
    headline = "A DRAW" if game.winner is None else f"{names[game.winner]} WINS!".upper()
    why = _WHY[game.reason]
    if game.winner is None:
        why = "DEAD TABLE: LEVEL ON CARDS" if game.reason == "dead" else "LEVEL ON CARDS"
    return Verdict(heading, game.winner, headline, why, game.cards, final)


def verdict_drop(elapsed: int, calm: bool) -> int:
    """How far above its place the verdict's crown still is."""
    return 0 if calm else round(40 * (1 - overshoot(progress(elapsed, 400 * MS))))


def draw_verdict(stage: Stage, places: Places, side: Side, verdict: Verdict) -> None:
    colour = WHITE if verdict.seat is None else SEAT_COLOURS[verdict.seat]
    if places.facing:
        _draw_short_verdict(stage, side, verdict, colour)
        return
    box = verdict_box(places)
    x, y = box.centerx, box.top
    stage.panel(box, colour, lit=True, radius=24)
    stage.text(verdict.heading, (x, y + 52), 22, MUTED)
    stage.text(verdict.headline, (x, y + 104), 60, italic=True, glow=colour, fit=box.w - 40)
    stage.text(verdict.reason, (x, y + 156), 20, colour, fit=box.w - 40)
    stage.block((x - 1, y + 196, 2, 100), mix(INK, WHITE, 0.2))
    for seat, cards in enumerate(verdict.cards):
        across, shade = x + 220 * seat - 110, SEAT_COLOURS[seat]
        stage.text(str(cards), (across, y + 232), 80, shade, italic=True, glow=shade)
        stage.text("CARD" if cards == 1 else "CARDS", (across, y + 286), 17, MUTED)


def draw_crown(stage: Stage, places: Places, colour: Colour, drop: int) -> None:
    x, y = verdict_box(places).midtop
    stage.put(glowing_icon("crown", 68, mix(colour, WHITE, 0.3)), (x, y - 4 - drop))


def verdict_box(places: Places) -> Rect:
    (left, y), (right, _) = places.sides[0].piles
    width, height = pile_size(places)
    return Rect(left - width / 2 - 2, y - height / 2 + 1, right - left + width + 4, height + 40)


def _draw_short_verdict(stage: Stage, side: Side, verdict: Verdict, colour: Colour) -> None:
    x, y = side.banner or stage.centre
    stage.panel(around((x, y), BANNER), colour, lit=True)
    stage.text(verdict.heading, (x, y - 42), 17, MUTED)
    stage.text(verdict.headline, (x, y - 2), 44, italic=True, glow=colour, fit=280)
    stage.text(verdict.reason, (x, y + 40), 17, colour, fit=400)
    for seat, cards in enumerate(verdict.cards):
        at = (x + (-180 if seat == side.seat else 180), y - 2)
        stage.text(str(cards), at, 44, SEAT_COLOURS[seat], italic=True)
