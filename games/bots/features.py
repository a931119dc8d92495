"""What the hard bot weighs: numbers that describe a move, and the situations that colour them."""

from collections.abc import Sequence
from typing import NamedTuple

from games.bots import effects
from games.bots.medium import fewest_held
from games.bots.memory import TWOS, Memory, card_set, playable_on
from games.engine.cards import DECK, EIGHT, SUITS, TWO, Card, Suit
from games.engine.moves import Action, Move
from games.engine.rules import Draw, Eights, Scoring
from games.engine.sight import SeatView

SHEET_PLAYERS = 6  # The most to whom the rule sheet's hands can be dealt.
_OF_SUIT = {suit: card_set(card for card in DECK if card.suit is suit) for suit in SUITS}
_MATCHING = {card: playable_on(Eights.ONLY_IF_MATCHING, card.rank, card.suit) for card in DECK}


class Situation(NamedTuple):
    """What holds at a turn. Each has weights of its own, which are added up for those that hold."""

    always: bool
    two_in_hand: bool
    few_in_hand: bool
    many_in_hand: bool
    holding_eight: bool
    stock_low: bool
    stock_empty: bool
    rival_on_one: bool
    rival_on_two: bool
    rival_near_target: bool
    two_players: bool
    draw_once: bool
    eights_must_match: bool
    # From here on, none holds without a house rule.
    two_costs_turn: bool
    just_drew: bool
    reshuffling: bool
    reshuffling_two_players: bool
    crowded: bool
    lowest_wins: bool
    lowest_few_in_hand: bool
    lowest_rival_on_one: bool
    lowest_rival_on_two: bool
    lowest_two_players: bool
    crowded_winner_takes: bool


FIRST_HOUSE_SITUATION = Situation._fields.index("two_costs_turn")


class Features(NamedTuple):
    # The move itself.
    draws: float
    passes: float
    eight: float
    fines: float
    skips: float
    reverses: float
    points: float
    ease: float  # The share of unseen cards on which this card could be played later.
    turns_suit: float
    # The hand that it leaves.
    one_follower: float  # Followers are the cards of the suit to follow, Eights apart.
    two_followers: float
    follower_share: float
    suits_held: float
    twins: float
    reach: float  # The share of unseen cards on which the hand has a match.
    reach_next: float  # The same, among the cards that may be played next.
    suit_unseen: float
    # The rivals. A rival's threat is 1 over the number of cards held.
    threat_fined: float
    threat_skipped: float
    threat_turned_from: float
    next_stuck: float
    next_threat_stuck: float
    next_goes_out: float
    later_threat_stuck: float
    later_goes_out: float
    comes_back: float  # The chance that nobody can play, when this seat then can.
    points_saved: float  # The card's points, times the chance that a rival is about to go out.
    leader_held_up: float  # Threats that are stuck, fined or skipped, times their leads.
    suit_favoured: float
    # House rules. Each is 0 without its rule.
    keeps_two: float  # Where Twos stack.
    two_answered: float  # The chance that the next player stacks a Two on this one.
    points_shed: float  # Where the lowest score wins: the card's points, times the rivals' threats.


class _Effect(NamedTuple):
    playable: int  # The cards that may be played next.
    fines: bool
    skips: bool
    reverses: bool
    points: int


def situation(view: SeatView) -> Situation:
    rules, held, players = view.rules, len(view.hand), len(view.card_counts)
    fewest, supply = fewest_held(view), effects.supply(view)
    lowest_wins = rules.scoring == Scoring.LOWEST_WINS
    best = max(score for seat, score in enumerate(view.scores) if seat != view.seat)
    return Situation(
        always=True,
        two_in_hand=held == 2,
        few_in_hand=held <= 4,
        many_in_hand=held >= 8,
        holding_eight=any(card.rank == EIGHT for card in view.hand),
        stock_low=supply <= 8,
        stock_empty=supply == 0,
        rival_on_one=fewest == 1,
        rival_on_two=fewest <= 2,
        rival_near_target=2 * best >= rules.target_score,
        two_players=players == 2,
        draw_once=rules.draw is not Draw.UNTIL_PLAYABLE,
        eights_must_match=rules.eights is Eights.ONLY_IF_MATCHING,
        two_costs_turn=effects.two_costs_turn(rules),
        just_drew=view.drawn,
        reshuffling=rules.reshuffle,
        reshuffling_two_players=rules.reshuffle and players == 2,
        crowded=players > SHEET_PLAYERS,
        lowest_wins=lowest_wins,
        lowest_few_in_hand=lowest_wins and held <= 4,
        lowest_rival_on_one=lowest_wins and fewest == 1,
        lowest_rival_on_two=lowest_wins and fewest <= 2,
        lowest_two_players=lowest_wins and players == 2,
        crowded_winner_takes=players > SHEET_PLAYERS and not lowest_wins,
    )


def features(view: SeatView, memory: Memory, move: Move) -> tuple[float, ...]:
    """A move's numbers, in the order of `Features`. The move must leave a card in the hand."""
    card, rules = move.card, view.rules
    rank = card.rank if card else None
    suit = move.suit or (card.suit if card else view.suit)
    rest = [other for other in view.hand if other != card]
    effect = _Effect(
        playable_on(rules.eights, rank or view.discards[-1].rank, suit),
        effects.fines(view, rank),
        effects.skips(rules, rank),
        effects.reverses(rules, rank),
        card.points if card else 0,
    )
    plain = card if rank != EIGHT else None
    favoured = 0.0
    for seat, favourite in memory.favourites.items():
        if favourite == suit and seat != view.seat:
            favoured += 1 / view.card_counts[seat]
    return (
        move.action is Action.DRAW,
        move.action is Action.PASS,
        rank == EIGHT,
        effect.fines,
        effect.skips,
        effect.reverses,
        plain.points / 10 if plain else 0,
        _share(_MATCHING[plain], memory.unseen) if plain else 0,
        suit is not view.suit,
        *_hand_left(rest, rank, suit, effect.playable, memory.unseen),
        *_rivals(view, memory, effect, can_follow=bool(card_set(rest) & effect.playable)),
        favoured,
        *_house_rules(view, memory, card, rest),
    )


def _hand_left(
    rest: list[Card], rank: str | None, suit: Suit, playable: int, unseen: int
) -> tuple[float, ...]:
    suits, reach, twins = [], 0, 0
    for card in rest:
        if card.rank != EIGHT:
            suits.append(card.suit)
            reach |= _MATCHING[card]
            twins += card.rank == rank
    followers = suits.count(suit)
    return (
        followers >= 1,
        followers >= 2,
        followers / len(rest),
        len(set(suits)),
        twins,
        _share(reach, unseen),
        _share(reach, unseen & playable),
        _share(_OF_SUIT[suit], unseen),
    )


def _rivals(view: SeatView, memory: Memory, effect: _Effect, can_follow: bool) -> tuple[float, ...]:
    """What becomes of the rivals who move before this seat's next turn."""
    playable, fines, skips, reverses, points = effect
    counts, players = view.card_counts, len(view.card_counts)
    direction = -view.direction if reverses else view.direction
    ahead = (view.seat + view.direction) % players
    threat_ahead, leads = 1 / counts[ahead], _leads(view)
    next_stuck, next_threat_stuck, next_out = 1.0, threat_ahead, 0.0
    later_threat_stuck, later_out, all_stuck = 0.0, 0.0, 1.0
    leader_held_up = (fines or skips) * threat_ahead * leads[ahead]
    for step in range(1 + skips, players):
        seat = (view.seat + step * direction) % players
        stuck, held = memory.chance_stuck(seat, playable), counts[seat]
        if fines and step == 1:
            stuck, held = stuck * (1 - _share(playable, memory.unseen)) ** 2, held + 2
        out = 1 - stuck if held == 1 else 0
        if step == 1 + skips:
            next_stuck, next_threat_stuck, next_out = stuck, stuck / held, out
        else:
            later_threat_stuck += stuck / held
            later_out += out
        all_stuck *= stuck
        leader_held_up += stuck / held * leads[seat]
    return (
        fines * threat_ahead,
        skips * threat_ahead,
        threat_ahead - 1 / counts[(view.seat + direction) % players],
        next_stuck,
        next_threat_stuck,
        next_out,
        later_threat_stuck,
        later_out,
        all_stuck * can_follow,
        points / 50 * min(next_out + later_out, 1),
        leader_held_up / view.rules.target_score,
    )


def _leads(view: SeatView) -> Sequence[int]:
    """How well each seat is doing, in points of which more are better."""
    if view.rules.scoring == Scoring.LOWEST_WINS:
        worst = max(view.scores)
        return [worst - score for score in view.scores]
    return view.scores


def _house_rules(
    view: SeatView, memory: Memory, card: Card | None, rest: list[Card]
) -> tuple[float, ...]:
    keeps_two, answered, shed = False, 0.0, 0.0
    counts = view.card_counts
    if effects.stacks(view.rules):
        keeps_two = any(other.rank == TWO for other in rest)
        if card and card.rank == TWO:
            answered = 1 - memory.chance_stuck((view.seat + view.direction) % len(counts), TWOS)
    if card and view.rules.scoring == Scoring.LOWEST_WINS:
        threats = sum(1 / count**2 for seat, count in enumerate(counts) if seat != view.seat)
        shed = card.points / 25 * min(threats, 1)
    return keeps_two, answered, shed


def _share(cards: int, among: int) -> float:
    return (cards & among).bit_count() / among.bit_count() if among else 1
