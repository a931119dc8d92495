from datetime import timedelta

import pytest

from accounts.mail import queue as mail_queue
from accounts.models import Appeal, User
from accounts.sanctions import services as sanctions
from games.moderation import chores
from tests.moderation.desk import last_audit, notices, user_page
from tests.support.players import PASSWORD, local_client, ok, refused, seat_all


def appeal_page(page="change"):
    return f"accounts/appeal/{Appeal.objects.latest('id').pk}/{page}/"


def statuses():
    return list(Appeal.objects.order_by("id").values_list("status", flat=True))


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


@pytest.mark.parametrize("act", ["mute", "suspend"])
def test_granting_lifts_the_sanction_that_replaced_the_appealed_one(mod, seer, root, ben, act):
    mod.do(user_page(ben, act), until="24")
    ok(ben.post("me/appeal/", text="The first"), 201)
    first, opened_earlier = appeal_page("grant"), root.fields(appeal_page("grant"))
    seer.do(user_page(ben, act), until="for_good", reason="Worse than it seemed")
    for page in (appeal_page(), first):
        assert "lifts that one. Its reason: Worse than it seemed" in root.read(page)
    ok(ben.post("me/appeal/", text="The second"), 201)
    for imposer in (mod, seer):
        imposer.is_refused(first, 403, "another moderator must decide")
    root.is_refused(first, 409, "Since you opened this form", **opened_earlier)
    root.do(first, **root.fields(first))
    assert ok(ben.get("me/"))["muted_until"] is None
    assert "granted. It is lifted." in ok(ben.get("me/notices/"))["results"][0]["text"]
    assert statuses() == ["granted", "lapsed"]


def test_a_refusal_names_the_term_that_is_in_force(mod, ben, clock):
    mod.do(user_page(ben, "mute"), until="24")
    ok(ben.post("me/appeal/", text="Sorry"), 201)
    mod.do(user_page(ben, "mute"), until="for_good")
    mod.do(appeal_page("refuse"))
    assert "It stays, for good." in ok(ben.get("me/notices/"))["results"][0]["text"]


@pytest.mark.parametrize("obstacle", ["an opponent", "unable to open appeals"])
def test_whoever_imposed_it_decides_if_the_other_moderator_cannot(
    mod, seer, ben, obstacle, mailoutbox
):
    User.objects.filter(is_staff=True).update(email="staff@example.com", email_confirmed=True)
    User.objects.filter(pk=mod.user.pk).update(email="mod@example.com")
    if obstacle == "an opponent":
        seat_all([ben, seer.player])
    else:
        rights = seer.user.groups.get().permissions
        seer.user.user_permissions.set(rights.filter(codename="sanction_player"))
        seer.user.groups.clear()
    mod.do(user_page(ben, "suspend"), until="24")
    ok(ben.post("me/appeal/", text="Sorry"), 201)
    mail_queue.send_due()
    assert [each.to for each in mailoutbox if "appeal" in each.subject] == [["mod@example.com"]]
    assert seer.post(appeal_page("grant")).status_code == 403
    mod.do(appeal_page("grant"))
    ok(ben.get("me/"))


def test_an_appeal_lapses_when_its_own_sanction_is_lifted(mod, ben):
    for act in ("suspend", "mute"):
        mod.do(user_page(ben, act), until="24")
        ok(ben.post("me/appeal/", text="Sorry"), 201)
    mod.do(user_page(ben, "unsuspend"))
    assert statuses() == ["lapsed", "open"]
    mod.do(user_page(ben, "unmute"))
    assert "No appeal is waiting" in mod.read("accounts/appeal/")
    mod.is_refused(appeal_page("grant"), 409, "nothing to decide")
    exported = ok(ben.get("me/export/"))["sanctions"]
    assert [each["appeal"]["status"] for each in exported] == ["lapsed", "lapsed"]


@pytest.mark.parametrize("then", ["the worker comes", "another mute"])
def test_an_appeal_lapses_when_its_sanction_runs_out(mod, ben, clock, then):
    sanctions.mute(ben.user, clock.now + timedelta(hours=1), "Spam")
    ok(ben.post("me/appeal/", text="Sorry"), 201)
    chores.attend()
    assert statuses() == ["open"]
    clock.advance(hours=1)
    mod.is_refused(appeal_page("grant"), 409, "nothing to decide")
    if then == "another mute":
        mod.do(user_page(ben, "mute"), until="1")
    else:
        chores.attend()
    assert statuses() == ["lapsed"]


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
