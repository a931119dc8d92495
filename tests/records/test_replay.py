from games.engine.game import legal_moves
from games.engine.rules import Rules
from games.records.replay import replay
from tests.records.scribe import Scribe


def at(scribe, seq):
    return replay(scribe.rules, len(scribe.places), scribe.shuffle, scribe.record()["log"][:seq])


def first(scribe, type_):
    return next(entry for entry in scribe.log if entry["type"] == type_)


def test_seats_follow_the_log():
    scribe = Scribe(3).seat("invite", 1, "ben").seat("join", 2, bot="hard")
    scribe.seat("decline", 1, "ben").abort("expired")
    assert at(scribe, 0).places == [("open", None, None)] * 3
    assert at(scribe, 3).places == [
        ("taken", "ana", None),
        ("invited", "ben", None),
        ("taken", None, "hard"),
    ]
    assert at(scribe, 4).places[1] == ("open", None, None)
    assert (at(scribe, 4).end_reason, at(scribe, 5).end_reason) == (None, "expired")
    assert at(scribe, 5).game is None


def test_a_whole_log_gives_the_game_that_was_played():
    scribe = Scribe().fill(bots=1).finish(lateness=0.5)
    table = at(scribe, None)
    assert scribe.game.forfeits
    assert (table.game, table.last_round) == (scribe.game, scribe.last_round)
    assert ((table.winner, table.end_reason), table.timeouts) == (scribe.end, scribe.timeouts)


def test_the_end_of_a_round_is_shown_an_entry_at_a_time():
    scribe = Scribe(rules=Rules(target_score=300)).fill().finish()
    ended = first(scribe, "round_end")
    played, scored, dealt = (at(scribe, ended["seq"] + step) for step in (-1, 0, 1))
    assert [list(hand) for hand in played.game.round.hands] == ended["hands"]
    assert (played.game.scores, played.last_round) == ((0, 0, 0, 0), None)
    assert scored.game.round == played.game.round
    assert (list(scored.game.scores), scored.last_round["number"]) == (ended["scores"], 1)
    assert not any(legal_moves(table.game, seat) for table in (played, scored) for seat in range(4))
    assert (dealt.game.round.number, dealt.last_round) == (2, scored.last_round)


def test_the_end_of_the_game_is_not_shown_before_its_entry():
    for scribe in (Scribe().fill().finish(), Scribe(2).fill().forfeit(0)):
        before, after = at(scribe, -1), at(scribe, None)
        assert (before.end_reason, before.winner, before.game.end_reason) == (None, None, None)
        assert before.game._replace(end_reason=after.end_reason) == after.game == scribe.game


def test_an_aborted_game_keeps_its_cards_and_has_no_moves():
    scribe = Scribe().fill().turn().abort("moderator")
    table = at(scribe, None)
    assert (table.end_reason, table.winner) == ("moderator", None)
    assert table.game.round == scribe.game.round
    assert legal_moves(table.game, table.game.round.turn) == []
