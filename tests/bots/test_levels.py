import json
import random
from collections import Counter

import pytest

from games.bots.levels import Level, choose
from games.bots.simulation import player
from games.bots.table import Player, play
from games.engine.rules import Draw, Penalty, Rules, Scoring
from games.engine.sight import seat_view
from tests.bots.tables import any_table
from tests.engine.positions import RULE_SETS, after, move, position


def chosen(level, game, seed=0):
    return choose(level, seat_view(game, game.round.turn), (), random.Random(seed))


def checked(level):
    def choose_legally(view, seen, rng):
        assert bool(seen) == level.reads_log
        made = choose(level, view, seen, rng)
        assert made in view.legal_moves
        return made

    return Player(choose_legally, level.reads_log)


@pytest.mark.parametrize("players", range(2, 7))
def test_bots_play_legally_to_the_end_under_every_rule_set(players):
    for number, rules in enumerate(RULE_SETS):
        table = [checked(list(Level)[(number + seat) % 3]) for seat in range(players)]
        *_, (game, _) = play(rules._replace(target_score=1), table, f"{players} {number}")
        assert game.end_reason == "target_score"


def test_bots_play_legally_to_the_end_under_any_house_rules():
    met = Counter()
    for number in range(300):
        rules, players = any_table(random.Random(number))
        table = [checked(list(Level)[(number + seat) % 3]) for seat in range(players)]
        for game, _ in play(rules, table, str(number)):
            round_ = game.round
            met.update(name for name in ("owed", "drawn", "reshuffles") if getattr(round_, name))
        assert game.end_reason == "target_score"
    assert min(met["owed"], met["drawn"], met["reshuffles"]) > 100


def test_hard_reads_a_log_that_has_been_through_json():
    def both_ways(view, seen, rng):
        made = choose(Level.HARD, view, seen, rng)
        assert made == choose(Level.HARD, view, json.loads(json.dumps(seen)), rng)
        return made

    *_, (game, _) = play(Rules(), [Player(both_ways, True), player(Level.EASY)], "json")
    assert game.end_reason == "target_score"


@pytest.mark.parametrize("level", list(Level))
def test_with_nothing_to_play_a_bot_draws_or_passes(level):
    assert chosen(level, position("4D | KC", "5S", stock="3H")) == move("draw")
    assert chosen(level, position("4D | KC", "5S")) == move("pass")


@pytest.mark.parametrize("level", list(Level))
@pytest.mark.parametrize("last", ["4S", "8S", "8D"])
def test_a_bot_goes_out_when_it_can(level, last):
    assert chosen(level, position(f"{last} | KC", "5S", stock="3H")).card == last


def test_easy_picks_evenly_among_playable_cards():
    game = position("8S 9S 5H 4D | KC", "5S", stock="3H")
    picks = Counter(chosen(Level.EASY, game, seed).card for seed in range(900))
    assert set(picks) == {"8S", "9S", "5H"}
    assert all(250 < count < 350 for count in picks.values())


RIVALS = "KC 3C 6C 7C JD | 9C 10C JC 9D 10D | KD 6D 7D 3D JH"
STOCK = "AC 2C 4C QC AD 2D QD AH 2H 3H 10H QH"


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
@pytest.mark.parametrize(
    ("hands", "best"),
    [
        (f"8S 9S 4D | {RIVALS}", "9S"),
        (f"9S 5H 6H 7H | {RIVALS}", "5H"),
        (f"8S 6H 7H | {RIVALS}", "8S hearts"),
        ("2S 9S 5H 6H | KC | 9C 10C JC | KD 6D 7D", "2S"),
    ],
    ids=["keeps an Eight", "long suit", "names its suit", "fines a threat"],
)
def test_card_sense(level, hands, best):
    assert chosen(level, position(hands, "5S", stock=STOCK)) == move(best)


def test_medium_skips_a_threat_only_where_queens_skip():
    hands = "QS 5H 6H | KC | 9C 10C JC"
    assert chosen(Level.MEDIUM, position(hands, "5S")) == move("QS")
    assert chosen(Level.MEDIUM, position(hands, "5S", skip=False)) == move("5H")


@pytest.mark.parametrize("level", list(Level))
def test_a_bot_stacks_a_two_if_it_has_one_and_otherwise_pays(level):
    def answer(hand, stock):
        game = position(f"2S KC | {hand}", "5S", stock=stock, penalty=Penalty.STACK)
        return chosen(level, after(game, "2S")[0])

    assert answer("8S 4S 2H", "3H") == move("2H")
    assert (answer("8S 4S", "3H"), answer("8S 4S", "")) == (move("draw"), move("pass"))


@pytest.mark.parametrize("level", list(Level))
def test_a_bot_plays_the_card_that_it_drew(level):
    game = position(f"8S KS 4D | {RIVALS}", "5S", stock=f"9S {STOCK}", draw=Draw.ONCE_AND_PLAY)
    assert chosen(level, after(game, "draw")[0]) == move("9S")


@pytest.mark.parametrize("level", list(Level))
def test_a_bot_draws_from_an_empty_stock_that_a_reshuffle_will_fill(level):
    game, _ = after(position("KS KC | 4D", "5S", reshuffle=True), "KS")
    assert chosen(level, game) == move("draw")


@pytest.mark.parametrize(
    ("card", "rules"),
    [
        ("JS", {"skip_rank": "J"}),
        ("JS", {"reverse_rank": "J"}),
        ("2S", {"penalty": Penalty.STACK}),
        ("2S", {"penalty": Penalty.TAKE_AND_MISS}),
    ],
)
def test_medium_holds_up_a_threat_with_the_card_that_does_it_at_this_table(card, rules):
    hands = f"{card} 5H 6H 7H | KC | 9C 10C JC 9D 10D | KD 6D 7D 3D JH"
    assert chosen(Level.MEDIUM, position(hands, "5S", stock=STOCK, **rules)) == move(card)


def test_medium_knows_that_a_two_can_cost_the_turn_with_no_card_to_take():
    hands = "2S 5H 6H | KC | 9C 10C JC"
    assert chosen(Level.MEDIUM, position(hands, "5S")) == move("5H")
    assert chosen(Level.MEDIUM, position(hands, "5S", penalty=Penalty.TAKE_AND_MISS)) == move("2S")


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
def test_where_the_lowest_score_wins_an_eight_is_shed_before_a_rival_goes_out(level):
    def played(rivals):
        game = position(f"8S 9S 4D 4H | {rivals}", "5S", stock=STOCK, scoring=Scoring.LOWEST_WINS)
        return chosen(level, game).card

    assert played(RIVALS) == "9S"
    assert played("KC 3C 6C 7C JD | 9C | KD 6D 7D 3D JH") == "8S"


@pytest.mark.parametrize("penalty", list(Penalty))
def test_hard_stops_a_last_card_with_a_two(penalty):
    hands = "2S 9S 5H 6H | KC | 9C 10C JC 9D 10D | KD 6D 7D 3D JH"
    assert chosen(Level.HARD, position(hands, "5S", stock=STOCK, penalty=penalty)) == move("2S")
