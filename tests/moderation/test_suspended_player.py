"""What a suspended player is told, and what they can still do."""

from datetime import timedelta

from accounts.mail import queue as mail_queue
from accounts.models import Receiver
from accounts.sanctions import services as sanctions
from tests.notify.conftest import deliver, hook, listener, names  # noqa: F401
from tests.support.players import PASSWORD, local_client, ok, refused, seat_all


def test_nobody_who_is_suspended_is_told_to_move(clock, ana, player, hook, deliver, mailoutbox):  # noqa: F811
    def told():
        """The paths of the webhooks that were called, with a program's event, and the mail."""
        found = {(arrival.path, arrival.json.get("type")) for arrival in deliver()}
        mail_queue.send_due()
        found |= {("mail", None) for _ in mailoutbox}
        mailoutbox.clear()
        return found

    eve = player("eve", email="eve@example.org", email_confirmed=True)
    hook(eve, "/program"), hook(eve, "/chat", format="slack")
    ana.create(invite=["eve"])
    game = seat_all([ana, eve], turn_seconds=3600)
    sanctions.suspend(eve.user, clock.now + timedelta(days=7), "Spam")
    heard = told()
    for minutes in (5, 43, 13):
        clock.advance(minutes=minutes)
        heard |= told()
    assert heard == {("/program", "game_started"), ("/program", "timed_out")}

    ok(ana.act(game, "resign"))
    clock.advance(minutes=1)
    assert told() == {("/program", "game_over"), ("/chat", None), ("mail", None)}
    sanctions.lift(eve.user)
    seat_all([ana, eve], turn_seconds=3600)
    told()
    clock.advance(minutes=5)
    assert told() == {("/chat", None), ("mail", None)}


def test_a_right_password_gives_a_token_for_what_a_suspended_account_may_do(ben, hook):  # noqa: F811
    def log_in(password):
        return local_client().post("auth/login/", json={"username": "BEN", "password": password})

    webhook = hook(ben)
    browser = Receiver.objects.create(user=ben.user, format="push", url="", events=[])
    sanctions.suspend(ben.user, None, "Spam")
    assert "token" not in refused(log_in("a guess"), 401, "bad_credentials")
    problem = refused(log_in(PASSWORD), 403, "suspended")
    assert problem["username"] == "ben"
    http = local_client(problem["token"])
    for path in ("games/", "me/tokens/", "me/webhooks/", "me/push/"):
        assert "token" not in refused(http.post(path, json={}), 403, "suspended")
    for route, number in [("me/webhooks/", webhook["id"]), ("me/push/", browser.pk)]:
        assert [each["id"] for each in ok(http.get(route))["results"]] == [number]
        ok(http.delete(f"{route}{number}/"), 204)
    assert not Receiver.objects.exists()
    ok(http.post("me/appeal/", json={"text": "Sorry"}), 201)
    assert ok(http.get("me/export/"))["suspension"]["reason"] == "Spam"
    ok(http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
