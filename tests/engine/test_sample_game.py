from games.engine.game import apply, start
from games.engine.log import read_move, write
from games.engine.rules import Rules
from tests.engine.positions import SAMPLE_DECK, hand, move, refusal

# The seat, its move, what else is logged, the suit to follow and the next seat.
MOVES = [
    (1, "9S", {}, "spades", 2),
    (2, "2S", {"penalty": {"seat": 3, "count": 2, "cards": ["6D", "JD"]}}, "spades", 3),
    (3, "QS", {"skipped": 0}, "spades", 1),
    (1, "QC", {"skipped": 2}, "clubs", 3),
    (3, "AC", {"reversed": True}, "clubs", 2),
    (2, "8H", {}, "hearts", 1),
    (1, "5H", {}, "hearts", 0),
    (0, "5D", {}, "diamonds", 3),
    (3, "8D spades", {}, "spades", 2),
    (2, "4S", {}, "spades", 1),
]


def shuffle(_round):
    return SAMPLE_DECK


def test_the_rule_sheets_sample_game():
    game, (dealt,) = start(Rules(), 4, frozenset(range(4)), shuffle)
    assert (dealt.starter, hand(game, 1)) == ("10S", "9S QC 5H 3C 4H KD 7D")
    for seat, text, effect, suit, next_seat in MOVES:
        if text == "8H":
            assert refusal(game, "8H spades") == "suit_not_allowed"
        before = game
        game, (event,) = apply(before, seat, move(text), shuffle)
        entry = write(event)
        assert entry == ("play", 1, seat, {"card": text[:2], "suit": suit, **effect})
        assert (game.round.suit, game.round.turn) == (suit, next_seat)
        assert apply(before, seat, read_move(entry.type, entry.fields), shuffle)[0] == game
    assert [len(held) for held in game.round.hands] == [6, 4, 4, 6]
