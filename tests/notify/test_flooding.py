"""One account cannot flood another with invitations."""

import pytest
from django.core import mail

from accounts.mail import queue as mail_queue
from games.lobby import hosting
from tests.accounts.steps import at_once
from tests.support.players import ok, seat_all
from tests.support.postgres import postgres_run


@pytest.fixture
def ben(clock, player):
    return player("ben", email="ben@example.org", email_confirmed=True)


def mailed():
    """How many invitations were mailed since the last call."""
    mail.outbox.clear()
    mail_queue.send_due()
    return sum("invites you" in letter.subject for letter in mail.outbox)


def test_three_notices_a_day_by_whatever_route(clock, ana, ben, cat, hook, deliver):
    over = ok(ana.act(seat_all([ana, ben]), "resign"))
    hook(ben, events=["invitation"])
    table = ana.create()

    def at_a_new_table_and_declined():
        game = ana.create(invite=["ben"])
        return lambda: ok(ben.act(game, "leave"), 204)

    def at_one_table_and_withdrawn():
        ok(ana.act(table, "invitations", username="ben"))
        return lambda: ok(ana.http.delete(f"games/{table['id']}/seats/1/"))

    def by_rematch():
        game = ok(ana.act(over, "rematch"), 201)
        return lambda: ok(ana.act(game, "leave"), 204)

    def notices(invite):
        undo = invite()
        count = mailed()
        assert len(deliver()) == count
        undo()
        return count

    routes = [at_a_new_table_and_declined, at_one_table_and_withdrawn, by_rematch]
    assert notices(by_rematch) == 1
    clock.advance(hours=23)
    assert list(map(notices, routes * 2)) == [1, 1, 0, 0, 0, 0]
    clock.advance(hours=2)
    assert list(map(notices, routes)) == [1, 0, 0]
    cat.create(invite=["ben"])
    assert mailed() == 1


def test_a_friend_who_accepts_is_not_slowed(ana, ben):
    for _ in range(5):
        game = ana.create(players=3, invite=["ben"])
        assert mailed() == 1
        ben.join(game)


def test_rematches_count_as_invitations(ana, ben, settings):
    settings.LIMITS = "invite=1/1h"
    first, second = (ok(ana.act(seat_all([ana, ben]), "resign")) for _ in range(2))
    assert [ana.act(game, "rematch").status_code for game in (first, second)] == [201, 429]


def test_lists_show_a_few_of_one_hosts_invitations_at_a_time(clock, ana, ben, cat, settings):
    def invite(host):
        clock.advance(seconds=1)
        return host.create(invite=["ben"])["id"]

    def listed():
        page = ok(ben.get("me/games/"))["results"]
        with ben.stream("me/stream/") as events:
            assert {event["data"]["id"] for event in events} == {game["id"] for game in page}
        return {game["id"] for game in page}

    settings.LIMITS = "invitations=2"
    others = {seat_all([cat, ben])["id"], invite(cat)}
    flood = [invite(ana) for _ in range(4)]
    assert listed() == others | set(flood[:2])
    ben.join(flood[0])
    assert listed() == others | set(flood[:3])
    ok(ben.post("me/blocks/", username="ana"), 201)
    assert listed() == others | {flood[0]}


@postgres_run
@pytest.mark.django_db(transaction=True)
def test_invitations_sent_at_once_are_counted(ana, ben):
    at_once([lambda: hosting.create(ana.user, hosting.Plan(invite=["ben"]))] * 8)
    assert mailed() == 3
