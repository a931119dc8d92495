from datetime import timedelta

import pytest

from accounts.mail import queue as mail_queue
from accounts.models import Appeal, User
from accounts.sanctions import services as sanctions
from tests.moderation.desk import last_audit, notices, user_page
from tests.support.players import PASSWORD, local_client, ok, refused


def appeal_page(page="change"):
    return f"accounts/appeal/{Appeal.objects.latest('id').pk}/{page}/"


@pytest.mark.parametrize(("act", "kind"), [("mute", "mute"), ("suspend", "suspension")])
def test_one_appeal_is_decided_by_another_moderator(mod, seer, sample, ben, act, kind):
    refused(ben.post("me/appeal/", text="Why?"), 409, "not_sanctioned")
    mod.do(user_page(ben, act), until="for_good")
    made = ok(ben.post("me/appeal/", "a key", text="It was my cat"), 201)
    assert (made["kind"], made["appeal"]["status"]) == (kind, "open")
    assert ok(ben.post("me/appeal/", "a key", text="It was my cat"), 201) == made
    assert ok(ben.get("me/appeal/")) == {"sanctions": [made]}
    refused(ben.post("me/appeal/", text="Please"), 409, "already_appealed")
    assert "1 appeal is waiting" in mod.read("games/report/")
    assert "It was my cat" in mod.read("accounts/appeal/")
    mod.is_refused(appeal_page("refuse"), 403, "another moderator must decide")
    seer.do(appeal_page("grant"), reason="Fair enough")
    assert last_audit()[:3] == (seer.user, "grant_appeal", ben.user)
    assert notices(ben)[0] == ("appeal_granted", "Fair enough")
    ok(ben.act(sample, "chat", text="Thanks"), 201)
    seer.is_refused(appeal_page("refuse"), 409, "already decided")


def test_a_lone_moderator_decides_and_a_player_with_no_token_hears(mod, ben):
    def post(path, **more):
        return local_client().post(path, json={"username": "ben", "password": PASSWORD} | more)

    mod.do(user_page(ben, "suspend"), until="24")
    assert refused(post("auth/login/"), 403, "suspended")["appeal"] is None
    refused(post("auth/appeal/", text="Sorry", password="a guess"), 401, "bad_credentials")
    ok(post("auth/appeal/", text="Sorry"), 201)
    mod.do(appeal_page("refuse"), reason="It stands")
    heard = refused(post("auth/login/"), 403, "suspended")["appeal"]
    assert heard == {"status": "refused", "answer": "It stands"}
    refused(post("auth/appeal/", text="Again"), 409, "already_appealed")


def test_granting_an_old_appeal_leaves_the_sanction_that_replaced_it(mod, ben, clock):
    sanctions.mute(ben.user, clock.now + timedelta(days=1), "Spam")
    ok(ben.post("me/appeal/", text="The first"), 201)
    mod.do(user_page(ben, "mute"), until="for_good")
    mod.do(appeal_page("grant"))
    assert User.objects.get(username="ben").muted
    assert "already ended, or been replaced" in ok(ben.get("me/notices/"))["results"][0]["text"]
    ok(ben.post("me/appeal/", text="The second"), 201)


def test_a_mute_s_reason_is_shown_only_if_the_moderator_says_so(mod, ana, ben):
    mod.do(user_page(ana, "mute"), until="1", reason="Cat complained")
    mod.do(user_page(ben, "mute"), until="1", reason="Spam", shown="on")
    assert "complained" not in ana.get("me/export/").text + ana.get("me/appeal/").text
    assert ok(ben.get("me/appeal/"))["sanctions"][0]["reason"] == "Spam"


def test_a_moderator_s_own_appeal_is_for_an_administrator(root, mod, seer):
    root.do(user_page(mod.player, "mute"), until="1")
    ok(mod.player.post("me/appeal/", text="Unfair"), 201)
    assert "Unfair" not in mod.read("accounts/appeal/")
    mod.is_refused(appeal_page("grant"), 404, "no such appeal")
    seer.is_refused(appeal_page("grant"), 403, "Only an administrator")
    root.do(appeal_page("grant"))


def test_the_player_and_the_other_moderators_are_mailed(mod, seer, ben, mailoutbox):
    for user in User.objects.all():
        User.objects.filter(pk=user.pk).update(email=f"{user}@example.com", email_confirmed=True)
    mod.do(user_page(ben, "suspend"), until="1", reason="Insults")
    ok(ben.post("me/appeal/", text="Sorry"), 201)
    mail_queue.send_due()
    letters = {letter.to[0]: letter.body for letter in mailoutbox}
    assert set(letters) == {"ben@example.com", "seer@example.com"}
    assert "The moderator wrote: Insults" in letters["ben@example.com"]
    assert appeal_page() in letters["seer@example.com"]
