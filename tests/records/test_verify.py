import pytest

from games.engine.moves import DRAW
from games.engine.rules import Rules
from games.records.verify import BadRecord, verify
from tests.engine.positions import RULE_SETS, SAMPLE_DECK, move
from tests.records.scribe import AT, Scribe


def complaint(record):
    with pytest.raises(BadRecord) as caught:
        verify(record.record() if isinstance(record, Scribe) else record)
    return str(caught.value)


def sample():
    """Seat 1 is on turn at seq 6, with 9S QC 5H 3C 4H KD 7D against 10S."""
    return Scribe(decks=[SAMPLE_DECK]).fill()


def test_true_records_pass_under_every_rule_set():
    reasons = set()
    for seed, rules in enumerate(RULE_SETS):
        players = 2 + seed % 5
        scribe = Scribe(players, seed, rules=rules._replace(target_score=60))
        record = scribe.fill(bots=seed % players).finish(lateness=seed % 3 / 3).record()
        verify(record)
        reasons.add(record["end_reason"])
    assert reasons == {"target_score", "forfeit"}


@pytest.mark.parametrize("reason", ["host_left", "expired", "moderator"])
def test_a_busy_table_that_never_started_passes(reason):
    scribe = Scribe(5).seat("invite", 1, "ben").seat("invite", 2).seat("join", 4, bot="hard")
    scribe.seat("join", 3, "cy_1").seat("join", 1, "ben").seat("leave", 3, "cy_1", removed=True)
    verify(scribe.seat("decline", 2).seat("join", 2, "cy_1").abort(reason).record())


def test_only_a_moderator_aborts_a_game_in_play():
    verify(sample().turn().abort("moderator").record())
    assert complaint(sample().abort("expired")).startswith(
        'seq 6, end_reason: expected "moderator"'
    )
    assert complaint(sample().abort("target_score")).startswith("seq 6, end_reason")


def test_unknown_fields_are_ignored():
    record = sample().finish().record()
    for part in (record, record["rules"], record["last_round"], *record["seats"], *record["log"]):
        part["later"] = [1]
    verify(record)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"card": "2S"}, 'seq 6, card: expected a card in the seat\'s hand, found "2S"'),
        ({"card": "QC"}, "seq 6, card: expected a card that may be played"),
        ({"suit": "hearts"}, "seq 6, suit: expected the card's own suit"),
        ({"type": "pass"}, "seq 6, type: expected a play or a draw"),
        ({"seat": 2}, "seq 6, seat: expected 1 (the seat on turn), found 2"),
        ({"seat": True}, "seq 6, seat: expected 1 (the seat on turn), found true"),
        ({"seq": 7}, "seq 6, seq: expected 6, found 7"),
        ({"skipped": 2}, "seq 6, skipped: expected nothing, found 2"),
        ({"by": "bot"}, 'seq 6, by: expected "player" or "timeout"'),
    ],
)
def test_a_bad_move_is_named(change, message):
    record = sample().finish().record()
    record["log"][5] |= change
    assert complaint(record).startswith(message)


def test_another_secret_fails_with_or_without_its_own_commitment():
    record, other = (Scribe(seed=seed).fill().finish().record() for seed in (1, 2))
    record["fairness"]["secret"] = other["fairness"]["secret"]
    assert complaint(record).startswith("fairness.commitment: expected")
    record["fairness"] = other["fairness"]
    assert complaint(record).startswith("seq 5, starter: expected")


def test_entropy_for_a_bot_would_let_the_server_choose_the_deal():
    scribe = Scribe()
    scribe.entropy[3] = "chosen"
    assert complaint(scribe.fill(bots=1).finish()).startswith('fairness.entropy[3]: expected ""')


def test_game_end_comes_once_and_last():
    record = sample().finish().record()
    *rest, end = record["log"]
    assert complaint(record | {"log": rest}).startswith("log: expected game_end")
    again = record | {"log": [*rest, end, end | {"seq": end["seq"] + 1}]}
    assert complaint(again) == f"seq {end['seq'] + 1}: expected no entry after game_end"


def test_a_third_timeout_must_bring_a_forfeit():
    scribe = Scribe(rules=Rules(target_score=500)).fill()
    while 3 not in scribe.timeouts:
        scribe.turn(late=True, forfeits=False)
    assert "three times without a move" in complaint(scribe.finish())


def test_a_forfeit_for_time_needs_three_timeouts():
    scribe = sample().turn(late=True).forfeit(1, "timeout").finish()
    assert complaint(scribe).startswith('seq 7, reason: expected "resigned" or "removed"')


def test_a_timed_out_turn_may_not_draw_when_it_can_play():
    scribe = sample()
    scribe.move(DRAW, "timeout")
    assert complaint(scribe.finish()).startswith('seq 6, type: expected "play"')


def test_a_timed_out_turn_is_played_to_its_end():
    record = Scribe(6).fill().finish(lateness=0.5).record()
    draw = next(e for e in record["log"] if e["type"] == "draw" and e["by"] == "timeout")
    record["log"][draw["seq"]]["by"] = "player"
    assert complaint(record).startswith(f'seq {draw["seq"] + 1}, by: expected "timeout"')


def test_a_forfeited_seat_is_played_by_a_bot():
    scribe = sample().forfeit(1)
    scribe.move(move("9S"), "player")
    assert complaint(scribe.finish()).startswith('seq 7, by: expected "bot"')


def test_a_seat_forfeits_once():
    scribe = sample().forfeit(1)
    scribe.note("forfeit", round=1, seat=1, reason="removed")
    assert complaint(scribe.finish()).startswith("seq 7, seat: expected a seat that is not yet")


@pytest.mark.parametrize(
    ("entry", "where"),
    [
        (("join", 0, "cy_1"), "seat"),
        (("join", 3, "cy_1"), "seat"),
        (("join", 1, "cy_1"), "username"),
        (("join", 2, "ANA"), "username"),
        (("invite", 2, "ben"), "username"),
        (("leave", 0, "ana"), "seat"),
        (("leave", 1, "ben"), "seat"),
        (("decline", 2), "seat"),
        (("join", 2, "cy_1", "easy"), "username"),
    ],
)
def test_seating_that_cannot_happen(entry, where):
    scribe = Scribe().seat("invite", 1, "ben").seat(*entry).abort("expired")
    assert complaint(scribe).startswith(f"seq 3, {where}: expected")


def test_a_rated_game_has_no_bots_decks_or_short_clock():
    rated = {"rated": True}
    people = Scribe().fill().finish().record() | rated
    verify(people)
    assert complaint(people | {"turn_seconds": 29}).startswith("turn_seconds")
    assert complaint(Scribe().fill(bots=1).finish().record() | rated).startswith("seq 4, bot")
    assert complaint(sample().finish().record() | rated).startswith("rated")


def test_seats_are_not_changed_after_the_deal():
    scribe = sample()
    scribe.log.append({"seq": 6, "type": "leave", "at": AT, "seat": 1, "username": "guest1"})
    assert complaint(scribe.finish()).startswith("seq 6, type")


def test_the_manuals_recipe_gives_the_deck(request):
    page = (request.config.rootpath / "docs" / "records.md").read_text()
    recipe, scribe = {}, Scribe().fill()
    exec(page.split("```python")[1].split("```")[0], recipe)
    assert recipe["deck"](scribe.secret.hex(), scribe.entropy, 3) == list(scribe.shuffle(3))


@pytest.mark.parametrize("time", ["2030-01-31 18:00:00Z", "2030-01-31T19:00:00.2500000+0100"])
def test_times_as_other_tools_write_them(time):
    record = Scribe().abort("expired").record()
    verify(record | {"created_at": time})
    assert complaint(record | {"created_at": time.replace("-31", "-32")}).startswith("created_at")
