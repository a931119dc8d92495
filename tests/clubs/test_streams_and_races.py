"""Streams, on a real server, and races."""

import random
from contextlib import suppress
from functools import partial
from itertools import islice

import pytest
from django.db import connection

from games.clubs.models import Member
from games.moderation.guards import Refused
from games.moderation.services import players as sanctioning
from games.moderation.services import rights
from tests.clubs.steps import found, join, leave, remove, set_role
from tests.support.players import PASSWORD, address, ok, seat_all
from tests.support.postgres import postgres_run
from tests.system.faults.crowd import together


def test_a_stream_ends_on_removal_and_tells_of_no_later_move(server):
    ana, ben, cat, dan = (server.player() for _ in range(4))
    club = found(ana, [ben, cat, dan])
    game = seat_all([ana, ben], club=club["id"], rules={"draw": "once_and_pass"})
    stream = f"{address(game, 'stream')}?after={game['version']}"
    with (
        server.visit(cat).stream(stream) as cats,
        server.visit(dan).stream(stream) as dans,
        server.visit(ben).stream(stream) as bens,
    ):
        ben.move(game, "draw")
        assert [next(each)["data"]["type"] for each in (cats, dans)] == ["draw", "draw"]
        for member in (ben, cat):
            ok(remove(ana, club, member), 204)
        ana.move(game, "draw")
        assert list(cats) == []
        assert [event["data"]["seat"] for event in islice(bens, 2)] == [1, 0]
        assert next(dans)["data"]["seat"] == 0
        ok(leave(dan, club), 204)
        assert list(dans) == []


def in_a_thread(act):
    try:
        return act()
    finally:
        connection.close()


@postgres_run
@pytest.mark.django_db(transaction=True)
def test_a_club_with_members_has_one_owner_whatever_races(player):
    """In threads of this process, since a moderator's act is among them."""
    rng, judge = random.Random(23), player("judge")
    rights.appoint(judge.user.pk, "For the test")
    judge.user.refresh_from_db()
    for race in range(8):
        *members, newcomer = (player(f"p{race}-{n}") for n in range(5))
        owner, deputy = members[:2]
        clubs = [found(owner, members[1:]), found(deputy, [owner, *members[2:]])]
        ok(set_role(owner, clubs[0], deputy, "admin"))
        table = members[3].create(club=clubs[0]["id"])
        acts = [partial(join, newcomer, clubs[0]), partial(members[2].act, table, "join")]
        for member in members:
            other = rng.choice([each for each in members if each is not member])
            ways = [
                partial(leave, member, clubs[0]),
                partial(remove, member, clubs[0], other),
                partial(set_role, member, clubs[0], other, "owner"),
                partial(member.http.request, "DELETE", "me/", json={"password": PASSWORD}),
                partial(suspend, judge, member),
            ]
            acts += rng.sample(ways, 2 if member is owner else 1)
        replies = together(*[partial(in_a_thread, act) for act in acts])
        assert not [each.text for each in replies if each and each.status_code >= 500]
        for club in clubs:
            left = Member.objects.filter(club=club["id"], removed=False).select_related("user")
            owners = [each.user for each in left if each.role == "owner"]
            assert len(owners) == bool(left), race
            assert not any(each.user.deleted_at for each in left)
            assert not any(each.user.is_active for each in left) or owners[0].is_active, race


def suspend(judge, member):
    with suppress(Refused):  # The account was deleted first.
        sanctioning.suspend(judge.user, member.user.pk, None, "For the test")
