import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import AuditEntry, User
from accounts.sanctions import audit
from games.moderation import guards
from games.moderation.services import players
from tests.moderation.desk import last_audit, text, user_page
from tests.support.players import PASSWORD, local_client, ok, refused, seat_all

SANCTIONS = ("mute", "unmute", "suspend", "unsuspend")


@pytest.mark.parametrize("until", ["1", "for_good"])
def test_a_muted_player_cannot_chat_until_it_is_lifted(mod, sample, ben, until):
    mod.is_refused(user_page(ben, "unmute"), 409, "not muted")
    mod.do(user_page(ben, "mute"), until=until)
    refused(ben.act(sample, "chat", text="hello"), 403, "muted")
    assert ("muted for good" in mod.read(user_page(ben))) == (until == "for_good")
    assert ok(ben.get("me/"))["muted_until"]
    ben.move(sample, "play", "9S")
    mod.do(user_page(ben, "unmute"))
    ok(ben.act(sample, "chat", text="hello"), 201)
    assert last_audit() == (mod.user, "lift_mute", ben.user, "", "Because")


def test_a_timed_suspension_says_why_and_keeps_the_seats(mod, sample, ana, ben):
    mod.is_refused(user_page(ben, "unsuspend"), 409, "not suspended")
    mod.do(user_page(ben, "suspend"), reason="Insults", until="72")
    until = User.objects.get(username="ben").suspended_until
    assert round((until - timezone.now()) / timedelta(hours=1)) == 72
    assert refused(ben.ask(sample), 403, "suspended")["reason"] == "Insults"
    assert f"Suspended until {until:%Y-%m-%d %H:%M} UTC ben Insults" in mod.read(user_page(ben))
    assert not ana.view(sample)["seats"][1]["forfeited"]
    mod.do(user_page(ben, "unsuspend"))
    ben.move(sample, "play", "9S")


def test_a_suspension_for_good_gives_up_seats_and_tables(mod, sample, ana, ben):
    hosted, invited = ben.create(), ana.create(invite=["ben"])
    mod.do(user_page(ben, "suspend"), until="for_good")
    assert ana.log(sample)[-1]["reason"] == "removed"
    assert ana.view(hosted)["status"] == "aborted"
    assert ana.view(invited)["seats"][1]["state"] == "open"
    assert last_audit() == (mod.user, "suspend", ben.user, "until:never", "Because")


def test_a_timed_suspension_leaves_no_table_to_win_on_timeouts(mod, ana, ben):
    hosted = ben.create(players=2, rated=True)
    invited, joined = ana.create(invite=["ben"]), ana.create()
    ben.join(joined)
    mod.do(user_page(ben, "suspend"), until="720")
    refused(mod.player.act(hosted, "join"), 409, "game_not_waiting")
    assert ana.view(hosted)["status"] == "aborted"
    assert [ana.view(game)["seats"][1]["state"] for game in (invited, joined)] == ["open", "open"]


def test_filling_the_table_during_the_suspension_undoes_it(mod, ben, monkeypatch):
    hosted = ben.create(players=2, rated=True)
    monkeypatch.setattr(audit, "record", lambda *_, **__: mod.player.join(hosted))
    mod.is_refused(user_page(ben, "suspend"), 403, "your opponent", until="720")


@pytest.mark.parametrize("page", ["suspend", "reset-link"])
def test_no_form_is_offered_against_an_opponent(root, ana, page):
    assert root.get(user_page(ana, page)).status_code == 200
    seat_all([ana, root.player])
    response = root.get(user_page(ana, page))
    assert response.status_code == 403
    assert "your opponent" in text(response)


def test_a_term_must_lie_ahead(mod, ben):
    mod.is_refused(user_page(ben, "suspend"), 400, "Select a valid choice", until="-5")
    with pytest.raises(guards.Refused, match="already passed"):
        players.suspend(mod.user, ben.user.pk, timezone.now(), "Late")


def test_nobody_suspends_a_current_opponent(mod, root, ana):
    for desk in (mod, root):
        game = seat_all([ana, desk.player])
        desk.is_refused(user_page(ana, "suspend"), 403, "your opponent", until="1")
        ok(desk.player.act(game, "resign"))
    mod.do(user_page(ana, "suspend"), until="1")


def test_inviting_a_moderator_is_no_shield(mod, ana):
    ana.create(invite=["mod"])
    mod.do(user_page(ana, "suspend"), until="1")


def test_nobody_acts_on_themselves_or_an_administrator(mod, root, player):
    other = player("other", is_staff=True, is_superuser=True)
    for desk, target in ((mod, mod.player), (mod, other), (root, other), (root, root.player)):
        words = "your own account" if target is desk.player else "an administrator"
        for page in SANCTIONS:
            desk.is_refused(user_page(target, page), 403, words, until="1")
        for service in (players.mute, players.suspend):
            with pytest.raises(guards.Forbidden, match=words):
                service(desk.user, target.user.pk, None, "Because")
    with pytest.raises(guards.Forbidden):
        players.reset_link(root.user, other.user.pk, "Because")


def test_a_suspended_moderator_is_shut_out_at_once(mod, root):
    root.do(user_page(mod.player, "suspend"), until="1")
    assert mod.get("games/game/")["Location"].startswith("/admin/login/")


def test_a_reset_link_works_once_and_is_kept_nowhere(root, ben):
    page = text(root.post(user_page(ben, "reset-link"), "Asked at the club"))
    token = re.search(r"/#/reset/(\S+)", page)[1]
    assert last_audit() == (root.user, "reset_link", ben.user, "", "Asked at the club")
    assert token not in root.read(user_page(ben)) + str(list(AuditEntry.objects.values()))
    body = {"token": token, "password": "a new and long one"}
    assert local_client().post("auth/password-reset/confirm/", json=body).is_success
    refused(local_client().post("auth/password-reset/confirm/", json=body), 400, "invalid")


def test_who_gets_no_reset_link(root, mod, ana, ben, player):
    mod.is_refused(user_page(ben, "reset-link"), 403, "Only an administrator")
    mailed = player("mailed", email="m@example.com", email_confirmed=True)
    root.is_refused(user_page(mailed, "reset-link"), 409, "confirmed address")
    root.is_refused(user_page(mod.player, "reset-link"), 403, "changepassword")
    seat_all([ana, root.player])
    root.is_refused(user_page(ana, "reset-link"), 403, "your opponent")


def test_secrets_are_never_shown_and_addresses_only_to_administrators(root, mod, player):
    eve = player("eve", email="eve@example.com")
    secrets = [eve.user.password[-20:], eve.user.mail_secret, eve.user.tokens.get().digest]
    for path in ("accounts/user/", user_page(eve), user_page(eve, "rights")):
        page = root.get(path).content.decode()
        assert not [secret for secret in secrets if secret in page]
    assert "eve@example.com" in root.read(user_page(eve))
    assert "example.com" not in mod.read(user_page(eve))
    for desk, count in ((root, 1), (mod, 0)):
        assert len(desk.get("accounts/user/", q="EVE@example.com").context["accounts"]) == count
    assert len(mod.get("accounts/user/", password__startswith="x").context["accounts"]) == 3


def test_players_are_found_by_name_and_standing(mod, ana, ben, cat):
    mod.do(user_page(ana, "mute"), until="1")
    mod.do(user_page(ben, "suspend"), until="1")
    for query, name in [
        ({"q": "CA"}, "cat"),
        ({"q": f"#{cat.user.pk}"}, "cat"),
        ({"standing": "muted"}, "ana"),
        ({"standing": "suspended"}, "ben"),
        ({"standing": "staff"}, "mod"),
    ]:
        assert list(map(str, mod.get("accounts/user/", **query).context["accounts"])) == [name]


def test_a_deleted_account_cannot_be_acted_on(mod, ben):
    ok(ben.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    assert f"deleted account {ben.user.pk}" in mod.read(user_page(ben))
    mod.is_refused(user_page(ben, "suspend"), 409, "has been deleted", until="1")
