import pytest
from django.contrib.auth.models import Permission
from django.test import override_settings

from accounts.mail import outbox
from tests.support.clock import work
from tests.support.players import ok, seat_all
from tests.support.smtp import smtp_server


@pytest.fixture
def ben(clock, player):
    return player("ben", email="ben@example.org", email_confirmed=True)


@pytest.fixture
def mail():
    """Sends what is due, and gives what has arrived since the last call."""
    with smtp_server() as server, override_settings(**server.settings):

        def arrived():
            work()
            outbox.send_due()
            found, server.messages = server.messages, []
            return found

        yield arrived


def subjects(messages):
    return [message["Subject"] for message in messages]


def test_an_invitation_goes_to_confirmed_addresses_only(mail, ana, ben, player):
    player("cat", email="cat@example.org")
    game = ana.create(invite=["ben", "cat"])
    [letter] = mail()
    assert (letter.recipients, letter["Subject"]) == (
        ["ben@example.org"],
        "ana invites you to Crazy Eights",
    )
    assert f"/#/games/{game['id']}" in letter.get_content()
    assert letter["List-Unsubscribe"]


def test_an_invitation_that_was_answered_is_dropped(mail, ana, ben):
    ben.join(ana.create(invite=["ben"]))
    assert mail() == []


def test_each_reminder_comes_once_and_only_after_a_wait(mail, clock, ana, ben):
    seat_all([ana, ben], turn_seconds=3600)
    clock.advance(minutes=4)
    assert mail() == []
    clock.advance(minutes=1)
    assert subjects(mail()) == ["Your turn in Crazy Eights"]
    clock.advance(minutes=42)
    assert mail() == []
    clock.advance(minutes=1)
    assert subjects(mail()) == ["Your clock is running low in Crazy Eights"]
    assert mail() == []


def test_a_reminder_is_dropped_once_the_player_has_moved(mail, clock, ana, ben):
    game = seat_all([ana, ben])
    clock.advance(minutes=5)
    work()
    ben.move(game, "draw")
    assert mail() == []


def test_a_quick_game_sends_no_reminders(mail, clock, ana, ben):
    seat_all([ana, ben], turn_seconds=60)
    clock.advance(seconds=59)
    assert mail() == []


def test_game_over_unless_it_was_seen_or_switched_off(mail, ana, ben):
    ok(ana.act(seat_all([ana, ben]), "resign"))
    [letter] = mail()
    assert letter["Subject"] == "Your game of Crazy Eights is over: you won"
    assert "1. ben: 0 points" in letter.get_content()
    end = ok(ana.act(seat_all([ana, ben]), "resign"))
    ok(ben.act(end, "seen", seq=end["version"]))
    assert mail() == []
    ok(ben.http.patch("me/", json={"notify": {"game_over": False}}))
    ok(ana.act(seat_all([ana, ben]), "resign"))
    assert mail() == []


def test_an_expired_table_is_reported(mail, clock, ben):
    ben.create(turn_seconds=60)
    clock.advance(minutes=15)
    assert "did not fill" in mail()[0].get_content()


def test_moderators_hear_of_a_report_without_its_text(mail, ana, ben, player):
    moderator = player("mod", email="mod@example.org", email_confirmed=True, is_staff=True)
    moderator.user.user_permissions.add(Permission.objects.get(codename="close_report"))
    report = ok(ana.post("reports/", reason="x\r\nBcc: all@example.org", username="ben"), 201)
    [letter] = mail()
    assert letter.recipients == ["mod@example.org"]
    assert f"/admin/games/report/{report['id']}/" in letter.get_content()
    assert b"Bcc" not in letter.raw
