"""What a guest may not do, and when one is deleted."""

import pytest

from accounts.auth import tokens
from accounts.models import User
from games.personal_data import guests
from tests.accounts.steps import later
from tests.support.players import PASSWORD, Player, local_client, ok, refused


@pytest.fixture
def zoe(db):
    login = ok(local_client().post("guests/", json={"display_name": "Zoë"}), 201)
    return Player(local_client(login["token"]), login["username"], login["token"])


def test_a_guest_is_refused_all_that_is_rated_or_lasting_until_the_account_is_kept(zoe, ana):
    table = ana.create(players=4, rated=True)
    cup = ok(ana.post("tournaments/", name="Cup", game={"rated": True}), 201)
    acts = [
        lambda: zoe.post("games/", rated=True),
        lambda: zoe.post("games/match/", rated=True, players=4),
        lambda: zoe.act(table, "join"),
        lambda: zoe.post(f"tournaments/{cup['id']}/join/", invite_code=cup["invite_code"]),
        lambda: zoe.post("tournaments/", name="Mine"),
        lambda: zoe.post("clubs/", name="Mine"),
        lambda: zoe.post("me/tokens/", name="script"),
    ]
    for act in acts:
        refused(act(), 403, "guest")
    refused(zoe.post("me/webhooks/", url="http://127.0.0.1:9/"), 403, "guest")
    refused(zoe.post("me/password/", new_password=PASSWORD), 403, "guest")
    refused(ana.act(table, "invitations", username=zoe.name), 403, "guest")
    ok(zoe.post("me/claim/", username="zoe", password=PASSWORD))
    assert all(act().is_success for act in acts)


def test_a_claim_keeps_the_games_under_the_new_name(zoe, ana):
    game = zoe.join(ana.create(players=2))
    ok(zoe.post("me/claim/", username="zoe", password=PASSWORD))
    assert ana.view(game)["seats"][1]["username"] == "zoe"
    assert [each["id"] for each in ok(zoe.get("me/games/"))["results"]] == [game["id"]]


def is_deleted_after(days):
    with later(days=days):
        guests.delete_idle()
    return User.objects.filter(deleted_at__isnull=False).exists()


def test_an_idle_guest_is_deleted_and_no_full_account(zoe, ana):
    ana.create(invite=[zoe.name])
    assert not is_deleted_after(90)
    assert is_deleted_after(92)
    assert list(User.objects.filter(deleted_at=None)) == [ana.user]


def join_a(kind, zoe, ana):
    made = ok(ana.post(f"{kind}/", name="Sundays"), 201)
    assert zoe.post(f"{kind}/{made['id']}/join/", invite_code=made["invite_code"]).is_success


def come_back(zoe, log_out):
    with later(days=30):
        user, credential = tokens.find(zoe.token)
        if log_out:
            tokens.revoke(user, credential.token_id)


@pytest.mark.parametrize(
    "tie",
    [
        lambda zoe, ana: zoe.create(),
        lambda zoe, ana: join_a("clubs", zoe, ana),
        lambda zoe, ana: join_a("tournaments", zoe, ana),
        lambda zoe, ana: User.objects.update(email="zoe@example.org", email_confirmed=True),
        lambda zoe, ana: come_back(zoe, log_out=False),
        lambda zoe, ana: come_back(zoe, log_out=True),
    ],
)
def test_what_keeps_a_guest(zoe, ana, tie):
    tie(zoe, ana)
    assert not is_deleted_after(100)
