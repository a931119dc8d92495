from uuid import UUID

import pytest

from games.integrity import checking
from games.moderation import guards
from games.moderation.services import tables
from tests.moderation.desk import game_page, last_audit
from tests.support.players import ok, seat_all


def test_aborting_ends_the_game_for_its_players(mod, sample, ana):
    mod.do(game_page(sample, "abort"), reason="Stuck")
    view = ana.view(sample)
    assert (view["status"], view["end_reason"], view["winner"]) == ("aborted", "moderator", None)
    assert last_audit() == (mod.user, "abort_game", None, f"game:{sample['id']}", "Stuck")
    checking.check(UUID(sample["id"]))
    assert "a moderator aborted it" in mod.read(game_page(sample))
    mod.is_refused(game_page(sample, "abort"), 409, "already over")


def test_a_waiting_table_can_be_aborted_but_has_no_seat_to_forfeit(mod, ana):
    game = ana.create()
    mod.is_refused(game_page(game, "seats/0/forfeit"), 409, "only while its game is being played")
    mod.do(game_page(game, "abort"))
    assert ana.view(game)["status"] == "aborted"


def test_forfeiting_removes_the_seat(mod, sample, ana, ben):
    mod.do(game_page(sample, "seats/1/forfeit"), reason="Stalling")
    entry = ana.log(sample)[-1]
    assert (entry["type"], entry["seat"], entry["reason"]) == ("forfeit", 1, "removed")
    subject = f"game:{sample['id']} seat:1"
    assert last_audit() == (mod.user, "forfeit_seat", ben.user, subject, "Stalling")
    mod.is_refused(game_page(sample, "seats/1/forfeit"), 409, "already forfeited")
    mod.is_refused(game_page(sample, "seats/4/forfeit"), 409, "seats are 0 to 3")


def test_a_bot_s_seat_can_be_forfeited(mod, ana):
    game = seat_all([ana], bots=["easy"])
    mod.do(game_page(game, "seats/1/forfeit"))
    assert ana.view(game)["winner"] == 0
    checking.check(UUID(game["id"]))


def test_nobody_aborts_or_forfeits_in_a_game_of_their_own(mod, root, ana):
    for desk in (mod, root):
        for game in (seat_all([ana, desk.player]), ana.create(invite=[desk.user.username])):
            desk.is_refused(game_page(game, "abort"), 403, "Ask another moderator")
            desk.is_refused(game_page(game, "seats/0/forfeit"), 403, "Ask another moderator")
            with pytest.raises(guards.Forbidden):
                tables.abort(desk.user, UUID(game["id"]), "Losing")
            with pytest.raises(guards.Forbidden):
                tables.forfeit(desk.user, UUID(game["id"]), 0, "Losing")
        ok(desk.player.act(game, "leave"), 204)
        desk.do(game_page(game, "abort"))


def test_an_administrator_s_seat_is_out_of_reach(mod, root, ana):
    game = seat_all([ana, root.player])
    mod.is_refused(game_page(game, "seats/1/forfeit"), 403, "an administrator")
