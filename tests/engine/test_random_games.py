"""Random games, followed by a second, plain reading of the rules that shares no engine code."""

import hmac
import random
from itertools import chain

import pytest

from games.engine.cards import CARDS, Suit
from games.engine.game import apply, legal_moves, start
from games.engine.moves import Action, IllegalMove, Move
from games.engine.rules import Rules
from games.records.verify import verify
from tests.engine.positions import RULE_SETS, any_table, shuffled
from tests.records.scribe import Scribe
from tests.support.postgres import postgres_run, sqlite_run

SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
WORTH = {"A": 1, "8": 50, "J": 10, "Q": 10, "K": 10} | {n: int(n) for n in [*"2345679", "10"]}
NAMES = sorted(rank + letter for rank in WORTH for letter in SUITS)
EVERY_MOVE = [Move(Action.DRAW), Move(Action.PASS)] + [
    Move(Action.PLAY, CARDS[name], suit) for name in NAMES for suit in (None, *Suit)
]


class Model:
    def __init__(self, rules, players, shuffle):
        self.rules, self.players, self.shuffle = rules, players, shuffle
        self.scores, self.number = [0] * players, 0
        self.deal()

    def deal(self):
        self.turn, self.step, self.passes = self.number % self.players, 1, 0
        self.number += 1
        self.owed, self.drawn, self.reshuffles = 0, None, 0
        self.stock, self.hands = list(self.shuffle(self.number)), [[] for _ in self.scores]
        for _ in range(self.rules.hand_size * self.players):
            self.advance()
            self.take()
        self.advance()
        self.pile = [self.stock.pop(0)]
        self.suit = SUITS[self.pile[0][-1]]

    def advance(self):
        self.turn = (self.turn + self.step) % self.players

    def can_take(self):
        return self.stock or (self.rules.reshuffle and self.pile[1:] and self.reshuffles < 10)

    def take(self):
        if self.can_take() and not self.stock:
            self.reshuffles += 1
            key, entropy = self.shuffle.secret, ",".join(self.shuffle.entropy)
            prefix = f"{entropy}|{self.number}|{self.reshuffles}|"
            order = {c: hmac.digest(key, (prefix + c).encode(), "sha256") for c in self.pile[:-1]}
            self.stock, self.pile = sorted(order, key=order.get), self.pile[-1:]
        self.hands[self.turn] += self.stock[:1]
        del self.stock[:1]

    def matches(self, card):
        return SUITS[card[-1]] == self.suit or card[:-1] == self.pile[-1][:-1]

    def pay(self):
        for _ in range(self.owed):
            self.take()
        self.owed = 0

    def playable(self, card):
        if self.drawn or self.owed:
            return card == self.drawn or (self.owed and card[0] == "2")
        return self.matches(card) or (card[0] == "8" and self.rules.eights != "only_if_matching")

    def may_name(self, card):
        return card[0] == "8" and (self.matches(card) or self.rules.eights == "anytime")

    def refusal(self, action, card, suit):
        if action == "draw":
            return "already_drawn" if self.drawn else None if self.can_take() else "stock_empty"
        if action == "pass":
            return "stock_not_empty" if self.can_take() and not self.drawn else None
        if card not in self.hands[self.turn]:
            return "card_not_in_hand"
        if not self.playable(card):
            return "card_not_playable"
        return (
            None if suit in (None, SUITS[card[-1]]) or self.may_name(card) else "suit_not_allowed"
        )

    def listed(self):
        yield ("draw" if self.can_take() and not self.drawn else "pass", None, None)
        for card in filter(self.playable, self.hands[self.turn]):
            for suit in SUITS.values() if self.may_name(card) else [None]:
                yield ("play", card, suit)

    def make(self, action, card, suit):
        if action == "play":
            self.play(card, suit)
        elif action == "pass":
            self.passes += not (self.owed or self.drawn)
            self.owed, self.drawn = 0, None
            self.advance()
        elif self.owed:
            self.pay()
            self.advance()
        elif self.rules.draw == "once_and_play":
            self.take()
            if self.playable(self.hands[self.turn][-1]):
                self.drawn = self.hands[self.turn][-1]
            else:
                self.advance()
        elif self.rules.draw == "once_and_pass":
            self.take()
            self.advance()
        else:
            self.take()
            while self.can_take() and not self.playable(self.hands[self.turn][-1]):
                self.take()
        if [] in self.hands or self.passes == self.players:
            self.score()

    def play(self, card, suit):
        self.hands[self.turn].remove(card)
        self.pile.append(card)
        self.suit, self.passes, self.drawn = suit or SUITS[card[-1]], 0, None
        if card[:-1] == self.rules.reverse_rank and self.rules.reverse:
            self.step = -self.step
        self.advance()
        if card[:-1] == self.rules.skip_rank and self.rules.skip:
            self.advance()
        if card[0] == "2" and self.rules.draw_two:
            self.owed += 2
            if self.rules.penalty != "stack" or [] in self.hands:
                self.pay()
            if self.rules.penalty == "take_and_miss":
                self.advance()

    def score(self):
        held = [sum(WORTH[card[:-1]] for card in hand) for hand in self.hands]
        lowest = [seat for seat, worth in enumerate(held) if worth == min(held)]
        if self.rules.scoring == "lowest_wins":
            self.scores = [score + worth for score, worth in zip(self.scores, held, strict=True)]
        elif len(lowest) == 1:
            self.scores[lowest[0]] += sum(held) - min(held)
        if max(self.scores) < self.rules.target_score:
            self.deal()


def refusal(game, seat, move, shuffle):
    try:
        apply(game, seat, move, shuffle)
    except IllegalMove as error:
        return error.code
    return None


def compare(game, model):
    round_ = game.round
    assert sorted(chain(*round_.hands, round_.stock, round_.discards)) == NAMES
    assert [list(hand) for hand in round_.hands] == model.hands
    assert (list(round_.stock), list(round_.discards)) == (model.stock, model.pile)
    assert (round_.turn, round_.suit, list(game.scores)) == (model.turn, model.suit, model.scores)
    assert (round_.owed, round_.drawn) == (model.owed, bool(model.drawn))
    assert round_.reshuffles == model.reshuffles


def test_there_are_48_rule_sets():
    assert len(set(RULE_SETS)) == 48


@pytest.mark.parametrize("players", range(2, 7))
@sqlite_run
def test_every_rule_set_plays_as_the_rules_say(players):
    for number, rules in enumerate(RULE_SETS):
        rules = rules._replace(target_score=15 * players)
        rng, shuffle = random.Random(f"{players} {number}"), shuffled(f"{players} {number}")
        game, _ = start(rules, players, frozenset(range(players)), shuffle)
        model = Model(rules, players, shuffle)
        for step in range(5000):
            compare(game, model)
            seat = model.turn
            moves = legal_moves(game, seat)
            assert len(moves) == len(set(moves))
            assert set(moves) == set(model.listed())
            # Every move there is, now and then; a few of them, and all that are listed, always.
            for move in moves + (EVERY_MOVE if step % 40 == 0 else rng.sample(EVERY_MOVE, 3)):
                assert refusal(game, seat, move, shuffle) == model.refusal(*move), (rules, move)
            other = (seat + rng.randrange(1, players)) % players
            assert refusal(game, other, rng.choice(moves), shuffle) == "not_your_turn"
            move = rng.choice(moves if rng.random() < 0.2 else moves[:-1] or moves)
            game, _ = apply(game, seat, move, shuffle)
            model.make(*move)
            if game.end_reason:
                break
        assert (game.end_reason, list(game.scores)) == ("target_score", model.scores)
        assert max(model.scores) >= rules.target_score


@pytest.mark.parametrize(
    "batch", [pytest.param(n, marks=postgres_run if n % 2 else sqlite_run) for n in range(4)]
)
def test_house_rules_in_any_combination_play_as_they_say_and_verify(batch):
    met = set()
    for seed in range(500 * batch, 500 * batch + 500):
        rng = random.Random(seed)
        rules, players = any_table(rng)
        rules = rules._replace(target_score=1)
        scribe = Scribe(players, seed, rules=rules).fill()
        model = Model(rules, players, scribe.shuffle)
        while not scribe.end:
            game, seat = scribe.game, model.turn
            compare(game, model)
            moves = legal_moves(game, seat)
            assert set(moves) == set(model.listed())
            tried = rng.choice([*EVERY_MOVE[:2], Move(Action.PLAY, rng.choice(model.hands[seat]))])
            assert refusal(game, seat, tried, scribe.shuffle) == model.refusal(*tried)
            move = rng.choice(moves if rng.random() < 0.1 else moves[:-1] or moves)
            scribe.move(move, "player")
            model.make(*move)
            met |= {name for name in ("owed", "drawn", "reshuffles") if getattr(model, name)}
            assert len(scribe.log) < 5000, "The round does not end."
        assert list(scribe.game.scores) == model.scores
        verify(scribe.record())
    assert met == {"owed", "drawn", "reshuffles"}


def test_a_round_ends_though_its_players_keep_it_going_by_reshuffles():
    rules, shuffle = Rules(reshuffle=True, target_score=1), shuffled(0)
    game, _ = start(rules, 2, frozenset(), shuffle)
    while not game.end_reason:
        *plays, other = legal_moves(game, game.round.turn)
        hoards = other.action == "draw" or len(game.round.hands[game.round.turn]) == 1
        game, _ = apply(game, game.round.turn, other if hoards or not plays else plays[0], shuffle)
    assert game.round.reshuffles == 10


@pytest.mark.parametrize("players", [2, 6])
def test_a_game_in_which_nobody_plays_a_card_ends(players):
    rules, shuffle = RULE_SETS[0]._replace(target_score=1000), shuffled(players)
    game, _ = start(rules, players, frozenset(range(players)), shuffle)
    while not game.end_reason:
        game, _ = apply(game, game.round.turn, legal_moves(game, game.round.turn)[-1], shuffle)
    assert max(game.scores) >= 1000
