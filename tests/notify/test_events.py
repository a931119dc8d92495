"""Which changes to a game reach a webhook, and in what words."""

import pytest
import standardwebhooks
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts import outbox
from accounts.models import Delivery
from tests.support.decks import QUICK, SAMPLE, stacked
from tests.support.players import ok, seat_all


def told(arrivals):
    return sorted((arrival.path[1:], arrival.json["type"]) for arrival in arrivals)


def test_a_game_from_invitation_to_result_is_signed_and_in_order(ana, ben, hook, deliver):
    signer = standardwebhooks.Webhook(hook(ben)["secret"])

    def bodies():
        return [signer.verify(arrival.body, arrival.headers) for arrival in deliver()]

    game = ana.create(players=2, invite=["ben"], turn_seconds=60)
    assert [body["type"] for body in bodies()] == ["invitation"]
    view = ben.join(game)
    started, turn = bodies()
    assert (started["type"], turn["type"]) == ("game_started", "your_turn")
    assert turn["data"] == {
        "game": game["id"],
        "version": view["version"],
        "username": "ben",
        "deadline": view["round"]["deadline"],
        "url": f"http://127.0.0.1:8000/#/games/{game['id']}",
    }
    ok(ben.act(game, "resign"))
    assert [(body["type"], body["data"]["deadline"]) for body in bodies()] == [("game_over", None)]


def test_each_turn_is_told_once_even_to_the_same_player(ana, ben, hook, deliver):
    game = seat_all([ana, ben], decks=[QUICK])
    hook(ana, events=["your_turn"]), hook(ben, events=["your_turn"])
    for card in ("QS", "QH", "QD", "QC"):
        ben.move(game, "play", card)
        assert told(deliver()) == [("ben", "your_turn")]
    ben.move(game, "draw")
    assert deliver() == []
    ben.move(game, "play", "KC")
    assert told(deliver()) == [("ana", "your_turn")]


def test_a_turn_goes_stale_when_it_is_played_but_not_by_a_draw(ana, ben, hook, deliver):
    webhook = hook(ben, events=["your_turn"])
    game = seat_all([ana, ben], decks=[QUICK])
    version = ben.move(game, "play", "QS")["game"]["version"]
    ben.move(game, "draw")
    assert [arrival.json["data"]["version"] for arrival in deliver()] == [version]
    recent = ok(ben.get(f"me/webhooks/{webhook['id']}/deliveries/"))["results"]
    assert [each["state"] for each in recent] == ["delivered", "dropped"]


def test_a_turn_that_autoplay_takes_is_told_to_nobody(clock, ana, ben, hook, deliver):
    ok(ben.http.patch("me/", json={"autoplay": "forced"}))
    hook(ben, events=["your_turn"])
    one_fits = stacked("3C 4C 5C 6C 7C 9C 10C | 3H 4D 5D 6D 7D 9D 10D", "3S")
    seat_all([ana, ben], decks=[one_fits])
    assert (deliver(), Delivery.objects.count()) == ([], 0)
    game = seat_all([ana, ben], decks=[one_fits])
    ok(ben.act(game, "autoplay", mode="off"))
    assert told(deliver()) == [("ben", "your_turn")]
    seat_all([ana, ben], decks=[stacked("| 4H 4D 5D 6D 7D 9D 10D", "3S", "8C")])
    assert told(deliver()) == [("ben", "your_turn")], "It drew an Eight, which needs a choice."


def test_a_quick_clock_is_told_to_programs_and_not_to_people(clock, ana, ben, hook, deliver):
    hook(ben), hook(ben, "/discord", format="discord")
    seat_all([ana, ben], turn_seconds=50)
    assert told(deliver()) == [("ben", "game_started"), ("ben", "your_turn")]
    clock.advance(seconds=40)
    assert told(deliver()) == [("ben", "clock_low")]
    clock.advance(seconds=10)
    assert ("ben", "timed_out") in told(deliver())


def test_chat_gets_a_sentence_once_the_turn_has_waited(clock, player, hook, deliver, settings):
    ana, ben = player("_ana_", is_bot_account=True), player("ben", timezone="Asia/Tokyo")
    hook(ben, "/discord", format="discord"), hook(ben, "/slack", format="slack")
    link = f"{settings.PUBLIC_URL}/#/games/{seat_all([ana, ben])['id']}"
    assert deliver() == []
    clock.advance(minutes=5)
    sent = {arrival.path: arrival.json for arrival in deliver()}
    assert sent["/discord"]["allowed_mentions"] == {"parse": []}
    assert sent["/discord"]["content"].startswith(
        r"ben: It is your turn in your game with \_ana\_ (bot)."
    )
    assert sent["/discord"]["content"].endswith(f" <{link}>")
    assert sent["/slack"]["mrkdwn"] is False
    assert "Asia/Tokyo, the server plays this turn for you." in sent["/slack"]["text"]
    assert sent["/slack"]["text"].endswith(f" {link}")


def test_people_hear_of_a_deal_or_a_result_unless_they_soon_see_it(clock, ana, ben, hook, deliver):
    def told_after(game, seen_by):
        assert deliver() == []
        for player in seen_by:
            ok(player.act(game, "seen", seq=game["version"]))
        clock.now += outbox.GRACE
        return [arrival.json["text"][:15] for arrival in deliver()]

    hook(ana, format="slack"), hook(ben, format="slack")
    assert told_after(seat_all([ana, ben]), []) == ["ana: The cards "]
    game = seat_all([ana, ben])
    assert told_after(game, [ana]) == []
    assert told_after(ok(ana.act(game, "resign")), [ana]) == ["ben: The result"]


def test_a_notice_is_undone_with_its_move(ana, ben, hook):
    game = seat_all([ana, ben], decks=[QUICK])
    hook(ben)
    with transaction.atomic():
        ben.move(game, "play", "QS")
        assert Delivery.objects.count() == 1
        transaction.set_rollback(True)
    assert Delivery.objects.count() == 0


@pytest.mark.parametrize(("format", "costs_more"), [("discord", False), ("standard", True)])
def test_only_a_standard_webhook_costs_a_move_a_statement(
    ana, ben, cat, dan, hook, monkeypatch, format, costs_more
):
    def statements():
        game = seat_all([ana, ben, cat, dan], decks=[SAMPLE])
        with CaptureQueriesContext(connection) as captured:
            ben.move(game, "play", "9S")
        return len(captured)

    hook(cat, format=format)
    with_notices = statements()
    monkeypatch.setattr("games.play.hooks.before_commit", [])
    assert (with_notices > statements()) == costs_more


def test_a_result_costs_no_more_statements_than_its_mail_alone(player, django_assert_num_queries):
    users = [player(name, email="a@example.org", email_confirmed=True).user.pk for name in "ab"]
    for channels in (outbox.BY_MAIL, tuple(outbox.Channel)):
        with django_assert_num_queries(2):
            outbox.post("game_over", users, {}, channels)
