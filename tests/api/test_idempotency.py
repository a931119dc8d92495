import pytest

from games.models import ChatMessage, Game, Report
from tests.support.decks import QUICK, QUICK_MOVES
from tests.support.players import address, ok, refused, seat_all
from tests.support.rows import game_rows


def test_a_repeated_move_gives_its_entries_and_the_game_as_it_is_now(sample, ben, cat):
    first = ben.move(sample, "play", "9S", key="k", version=5)
    cat.move(sample, "play", "2S")
    again = ben.move(sample, "PLAY", "9♠", suit="spades", key="k", version=7)
    assert again == {"entries": first["entries"], "game": ben.view(sample)}
    assert again["game"]["version"] == 7


def test_the_last_move_can_be_repeated_after_the_end(ana, ben):
    game = seat_all([ana, ben], decks=[QUICK], rules={"target_score": 1})
    for seat, card in QUICK_MOVES:
        last = [ana, ben][seat].move(game, "play", card, key=card)
    assert [entry["type"] for entry in last["entries"]] == ["play", "round_end", "game_end"]
    assert ben.move(game, "play", card, key=card) == last


def test_a_key_belongs_to_one_request_of_one_account_on_one_path(sample, ben, cat):
    ben.move(sample, "play", "9S", key="k")
    refused(ben.act(sample, "moves", "k", action="draw"), 422, "idempotency_key_reused")
    cat.move(sample, "play", "2S", key="k")
    assert ok(ben.act(sample, "resign", "k"))["seats"][1]["forfeited"]


def test_the_spelling_of_the_path_does_not_matter(sample, ben):
    first = ben.move(sample, "draw", key="k")
    assert ok(ben.post(f"games/{sample['id'].upper()}/moves", "k", action="draw"), 201) == first


def test_a_key_is_at_most_200_characters(sample, ben):
    problem = refused(ben.act(sample, "moves", "k" * 201, action="draw"), 400, "invalid")
    assert "Idempotency-Key" in problem["errors"]
    ben.move(sample, "draw", key="k" * 200)


def test_every_post_can_be_repeated(ana, ben, cat):
    def twice(player, path, status, **body):
        first = ok(player.post(path, "k", **body), status)
        before = game_rows()
        assert ok(player.post(path, "k", **body), status) == first
        assert game_rows() == before
        return first

    game = twice(ana, "games/", 201, players=3, visibility="private")
    twice(ana, address(game, "invitations"), 200, username="cat")
    twice(cat, address(game, "leave"), 204)
    twice(ben, address(game, "join"), 200, invite_code=game["invite_code"])
    twice(ben, address(game, "chat"), 201, text="Hello")
    twice(ana, address(game, "seen"), 200, seq=1)
    twice(ana, "reports/", 201, reason="Rude", game=game["id"], message=1)
    twice(ana, address(game, "start"), 200)
    twice(ana, address(game, "resign"), 200)
    twice(ben, address(game, "resign"), 200)
    twice(ana, address(game, "rematch"), 201)
    twice(ben, address(game, "rematch"), 200)
    assert [model.objects.count() for model in (Game, ChatMessage, Report)] == [2, 1, 1]


def test_a_late_repeat_of_a_join_does_not_seat_someone_who_has_left(ana, ben):
    game = ana.create()
    ben.join(game, key="k")
    ok(ben.act(game, "leave"), 204)
    assert ben.join(game, key="k")["you"] is None


@pytest.mark.parametrize("other", [{"players": 3}, {"rules": {"skip": False}}])
def test_another_table_with_the_same_key_is_refused(ana, other):
    ana.create(key="k")
    refused(ana.post("games/", "k", **other), 422, "idempotency_key_reused")


def test_a_repeat_succeeds_past_a_rate_limit(ana, settings):
    settings.LIMITS = "create_game=1/h"
    game = ana.create(key="k")
    refused(ana.post("games/", "other"), 429, "rate_limited")
    assert ana.create(key="k") == game


def test_repeats_and_refusals_use_up_no_limit(ana, ben, cat, settings):
    settings.LIMITS = "report=2/h, create_game=1/h, invite=2/h"
    for _ in range(3):
        refused(ana.post("reports/", reason="Rude", username="nobody"), 400, "invalid")
        ok(ana.post("reports/", "k", reason="Rude", username="ben"), 201)
        refused(ana.post("games/", invite=["ben", "nobody"]), 400, "invalid")
    ok(ana.post("reports/", reason="Again", username="ben"), 201)
    refused(ana.post("reports/", reason="And again", username="ben"), 429, "rate_limited")
    ana.create(invite=["ben", "cat"])


def test_the_case_of_a_name_does_not_make_another_request(ana, ben):
    game = ana.create()
    for name in ("ben", "BEN"):
        ana.create(key="k", invite=[name])
        ok(ana.act(game, "invitations", "k", username=name))
        ok(ana.post("reports/", "k", reason="Rude", username=name), 201)
    assert (Game.objects.count(), Report.objects.count()) == (2, 1)


def test_a_marker_can_be_repeated_after_leaving(ana, ben):
    game = ana.create()
    ben.join(game)
    ok(ben.act(game, "seen", "k", seq=1))
    ok(ben.act(game, "leave"), 204)
    assert ok(ben.act(game, "seen", "k", seq=1)) == {"seq": 0, "chat": 0}
    refused(ben.act(game, "seen", "other", seq=1), 403, "not_seated")
