"""Joining and leaving, roles, and who takes a club over."""

import pytest

from games.clubs import messages
from games.clubs.models import Club
from games.moderation.admin.forms import FOR_GOOD
from tests.clubs.steps import found, join, leave, listed, path, remove, roles, set_role, told
from tests.moderation.desk import user_page
from tests.support.players import PASSWORD, ok, refused


def test_whoever_is_removed_stays_out_until_an_admin_sets_their_role(club, ana, ben, cat):
    ok(set_role(ana, club, ben, "admin"))
    for _ in range(2):
        ok(remove(ben, club, cat), 204)
    refused(join(cat, club), 403, "removed")
    refused(leave(cat, club), 404, "not_found")
    assert roles(ben, club, removed="true") == {"cat": None}
    refused(set_role(ben, club, cat, "admin"), 403, "not_admin")
    assert ok(set_role(ben, club, cat, "member"))["role"] == "member"
    assert roles(cat, club, limit=1) == {"ana": "owner", "ben": "admin", "cat": "member"}
    assert told(cat) == [messages.REMOVED, messages.READMITTED]


def test_nobody_is_put_into_a_club_against_their_will(club, ana, ben, cat, dan):
    ok(leave(ben, club), 204)
    for outsider in (ben, dan):
        refused(set_role(ana, club, outsider, "member"), 404, "not_found")
    ok(remove(ana, club, cat), 204)
    ok(cat.post("me/blocks/", username="ana"), 201)
    refused(set_role(ana, club, cat, "member"), 403, "blocked")
    assert ok(join(ben, club))["members"] == 2


def test_handing_over_makes_the_old_owner_an_admin(club, ana, ben):
    for response in (set_role(ana, club, ana, "admin"), remove(ana, club, ana)):
        refused(response, 400, "invalid")
    ok(set_role(ana, club, ben, "owner"))
    assert roles(ana, club) == {"ana": "admin", "ben": "owner", "cat": "member"}
    assert told(ben) == [messages.NEW_OWNER]


def suspend(mod, player, until=FOR_GOOD):
    mod.do(user_page(player, "suspend"), until=until)


@pytest.mark.parametrize("way", ["leaves", "is deleted", "is suspended for good"])
def test_the_longest_standing_admin_or_else_member_takes_over(clock, player, mod, way):
    people = [player(name) for name in ("ana", "ben", "cat", "dan", "eve")]
    ana, ben, cat, dan, eve = people
    club = found(ana, people[1:])
    for admin in (dan, cat):
        clock.advance(seconds=1)
        ok(set_role(ana, club, admin, "admin"))
    for owner, heir in ((ana, dan), (dan, cat), (cat, ben)):
        if way == "leaves":
            ok(leave(owner, club), 204)
        elif way == "is deleted":
            ok(owner.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
        else:
            suspend(mod, owner)
        assert [name for name, role in roles(eve, club).items() if role == "owner"] == [heir.name]


def test_someone_suspended_for_good_owns_a_club_only_while_nobody_else_could(
    club, ana, ben, cat, dan, mod
):
    suspend(mod, ana, "1")
    assert roles(cat, club)["ana"] == "owner"
    suspend(mod, ben)
    suspend(mod, ana)
    assert roles(cat, club) == {"ana": "member", "ben": "member", "cat": "owner"}
    refused(set_role(cat, club, ben, "owner"), 400, "invalid")
    ok(leave(cat, club), 204)
    assert ok(dan.get(path(club, "preview"), invite_code=club["invite_code"]))["host"] == "ana"
    assert ok(join(dan, club))["you"] == {"role": "owner"}


def test_the_last_member_to_leave_deletes_the_club(ana, ben):
    club = found(ana)
    for _ in range(2):
        ok(ana.post(path(club, "leave"), key="k"), 204)
    refused(join(ben, club), 404, "not_found")
    assert Club.objects.get().name is None


def test_the_caps_on_members_and_on_clubs(club, ana, ben, cat, dan, monkeypatch, settings):
    monkeypatch.setattr(Club, "MAX_MEMBERS", 3)
    refused(join(dan, club), 409, "club_full")
    assert ok(dan.get(path(club, "preview"), invite_code=club["invite_code"]))["state"] == "closed"
    ok(join(cat, club))
    ok(remove(ana, club, cat), 204)
    ok(join(dan, club))
    refused(set_role(ana, club, cat, "member"), 409, "club_full")
    settings.RATE_LIMITS, settings.LIMITS = True, "clubs=1"
    for response in (ben.post("clubs/", name="Another"), join(ben, found(cat))):
        refused(response, 409, "too_many_clubs")
    assert len(listed(ben, "clubs/")) == 1
