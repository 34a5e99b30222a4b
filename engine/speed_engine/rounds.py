"""How rounds, games and matches begin and end."""

from collections.abc import Sequence

from speed_engine import events as ev
from speed_engine.cards import DECK, Stack
from speed_engine.chance import shuffled
from speed_engine.evolve import Ledger
from speed_engine.games import game_of, next_shuffle
from speed_engine.model import PILES, SEATS, Hand, Position, State, rival


def deal_game(ledger: Ledger, at: int) -> None:
    state = ledger.state
    deck = shuffled(DECK, next_shuffle(state))
    position = _lay_out(state, (deck[: len(deck) // 2], deck[len(deck) // 2 :]))
    hands = _with_handicaps(position.hands, [seat.handicap for seat in state.setup.seats])
    ledger.record(ev.Dealt(at, state.game_number + 1, 1, position._replace(hands=hands)))


def deal_round(ledger: Ledger, at: int) -> None:
    state = ledger.state
    chance = next_shuffle(state)
    shares = [shuffled(_holding(state, seat, state.taken[seat]), chance) for seat in SEATS]
    ledger.record(ev.Dealt(at, state.game_number, state.round + 1, _lay_out(state, shares)))


def go_out(ledger: Ledger, at: int, seat: int) -> None:
    state = ledger.state
    if not game_of(state).has_rounds(state.setup.rules):
        _end_game(ledger, at, "out", [player.cards_left for player in state.players])
    elif all(state.piles):
        ledger.record(ev.WentOut(at, seat))
    else:
        end_round(ledger, at, "out", claimer=seat)


def give_up(ledger: Ledger, at: int, reason: ev.Ending) -> None:
    """Settle a table on which nobody will ever move again."""
    players = ledger.state.players
    if reason == "blocked":
        end_round(ledger, at, reason, _fewer([player.cards_in_slots for player in players]))
    else:
        _end_game(ledger, at, reason, [player.cards_left for player in players])


def end_round(ledger: Ledger, at: int, reason: ev.Ending, claimer: int | None) -> None:
    state = ledger.state
    taken = PILES
    if claimer is not None:
        if len(state.piles[rival(claimer)]) < len(state.piles[claimer]):
            taken = PILES[::-1]
        ledger.record(ev.Claimed(at, claimer, taken[claimer]))
    cards = tuple(len(_holding(state, seat, taken[seat])) for seat in SEATS)
    ledger.record(ev.RoundEnded(at, reason, taken, cards))

    rules = state.setup.rules
    if min(cards) < game_of(state).fewest_to_deal(rules):
        _end_game(ledger, at, "short" if min(cards) else "out", cards)
    elif state.round == rules.max_rounds:
        _end_game(ledger, at, "rounds", cards)


def _end_game(ledger: Ledger, at: int, reason: ev.Ending, cards: Sequence[int]) -> None:
    winner = _fewer(cards)
    ledger.record(ev.GameEnded(at, winner, reason, tuple(cards)))
    best_of = ledger.state.setup.rules.best_of
    if best_of == 1 or max(ledger.state.wins) > best_of // 2:
        ledger.record(ev.MatchEnded(at, winner))


def _fewer(counts: Sequence[int]) -> int | None:
    return None if counts[0] == counts[1] else counts.index(min(counts))


def _holding(state: State, seat: int, pile: int) -> Stack:
    player = state.players[seat]
    return sum(player.slots, state.piles[pile] + player.draw + state.reserves[seat])


def _lay_out(state: State, shares: Sequence[Stack]) -> Position:
    sides = (game_of(state).deal(cards, state.setup.rules) for cards in shares)
    return Position(*zip(*sides, strict=True))


def _with_handicaps(hands: Sequence[Hand], handicaps: Sequence[int]) -> tuple[Hand, ...]:
    return tuple(
        hand._replace(
            draw=hand.draw[handicaps[rival(seat)] :] + hands[rival(seat)].draw[: handicaps[seat]]
        )
        for seat, hand in enumerate(hands)
    )
