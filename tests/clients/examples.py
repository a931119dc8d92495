"""Sends an operation's example, as a reader of the schema would once they had what it names."""

import socket
from concurrent.futures import Future
from ipaddress import ip_address, ip_network

import pytest
from django.contrib.auth.hashers import make_password
from django.utils import timezone

from accounts import links
from accounts.auth import invitations
from accounts.mail import unsubscribe
from accounts.models import Link, User
from accounts.models.notice import Notice
from accounts.models.sanction import Sanction
from accounts.notify import guard
from accounts.sanctions import services as sanctions
from config.oidc import Provider
from tests.clients.schemas import today
from tests.support.clock import work
from tests.support.decks import stacked
from tests.support.players import local_client, ok, seat_all

# By operation id: makes what it needs, and gives the values that only the reader can know.
PREPARATIONS = {}


def before(*names):
    def register(prepare):
        PREPARATIONS.update(dict.fromkeys(names, prepare))
        return prepare

    return register


def example_of(name):
    """None for an operation that takes no body."""
    if body := today().operations[name].get("requestBody"):
        [example] = body["content"]["application/json"]["examples"].values()
        return example["value"]
    return None


@pytest.fixture
def send_example(request, player, monkeypatch, settings):
    """Gives a function from an operation's id to its reply. The sender is ana, who knows ben."""
    # The examples name example.org. It is not looked up, and no worker runs to send it anything.
    found = Future()
    found.set_result([ip_address("127.0.0.1")])
    monkeypatch.setattr(guard, "look_up", lambda url: found)
    settings.WEBHOOK_NETWORKS = [ip_network("127.0.0.1/32")]
    # Signing in ends at a page of the web client, as this provider is never reached.
    deaf = socket.socket()
    request.addfinalizer(deaf.close)
    deaf.bind(("127.0.0.1", 0))
    issuer = f"http://127.0.0.1:{deaf.getsockname()[1]}"
    settings.OIDC = Provider(issuer, "eights", "secret", "Office", frozenset())

    def send(name):
        operation, body = today().operations[name], example_of(name)
        if name == "register":
            return local_client().post("accounts/", json=body)
        ana, ben = player("ana", email="ana@example.org", email_confirmed=True), player("ben")
        User.objects.filter(username="ana").update(password=make_password("a long secret"))
        default = _in_a_game if "/games/{id}" in operation["path"] else lambda *_: None
        mine = PREPARATIONS.get(name, default)(ana, ben) or {}
        values = {"username": "ben", "other": "ana"} | mine
        taken = operation.get("parameters", ())
        needed = [each for each in taken if each.get("required") or each["name"] in mine]
        return (ana.http if "security" in operation else local_client()).request(
            operation["method"],
            operation["path"].removeprefix("/api/v1/").format(**values),
            params={each["name"]: values[each["name"]] for each in needed if each["in"] == "query"},
            json=body and body | {key: mine[key] for key in mine.keys() & body.keys()},
        )

    return send


def _made(ana, path, name):
    return ok(ana.post(path, **example_of(name)), 201)


@before("list_games", "list_my_games", "list_player_games", "stream_my_games")
def _in_a_game(ana, ben):
    """On ana's turn, with limits, autoplay and an absence to show."""
    game = seat_all([ben, ana], max_rounds=3, time_limit_seconds=86400, rated=True)
    ok(ben.act(game, "autoplay", mode="forced"))
    ok(ben.post("me/away/", **example_of("go_away")))
    ok(ana.act(game, "chat", text="Hello"), 201)
    return {"id": game["id"]}


@before("get_record", "rematch", "share_game", "stream_game", "list_my_games_as_csv")
@before("request_review", "practise_game")
@before("get_leaderboard", "get_player", "get_versus", "list_ratings")
def _after_a_game(ana, ben):
    game = _in_a_game(ana, ben)
    ok(ben.act(game, "resign"))
    return game


@before("get_share", "stop_sharing", "get_shared_game")
def _with_a_shared_game(ana, ben):
    game = _after_a_game(ana, ben)
    return game | {"code": ok(ana.act(game, "share"), 201)["code"]}


@before("get_review")
def _with_a_review(ana, ben):
    game = _after_a_game(ana, ben)
    ok(ana.act(game, "review"), 202)
    return game


@before("get_hint")
def _with_only_one_move_against_a_bot(ana, ben):
    deck = stacked("3C 4C 5C 6C 7C 9C 10C | KH 3D 4D 5D 6D 7D 9D", "KS")
    game = ana.create(players=2, bots=["medium"], decks=[deck])
    work()
    return {"id": game["id"]}


@before("invite", "start_game", "leave_game", "free_seat")
def _hosting(ana, ben):
    return {"id": ana.create(bots=["easy"])["id"], "seat": 3}


@before("join_game")
def _with_a_table_to_join(ana, ben):
    return {"id": ben.create()["id"]}


@before("reset_password", "check_reset_link")
def _with_a_reset_link(ana, ben):
    return {"token": links.issue(ana.user, Link.Purpose.RESET)}


@before("check_login_link", "use_login_link")
def _with_a_login_link(ana, ben):
    return {"token": links.issue(ana.user, Link.Purpose.ENTER)}


@before("claim_account")
def _as_a_guest(ana, ben):
    User.objects.filter(username="ana").update(is_guest=True)


@before("confirm_email", "resend_confirmation")
def _with_a_new_address(ana, ben):
    User.objects.update(email_confirmed=False)
    return {"token": links.issue(ana.user, Link.Purpose.CONFIRM)}


@before("unsubscribe", "open_unsubscribe_page", "unsubscribe_in_one_click")
def _with_a_mail(ana, ben):
    return {"token": unsubscribe.token_for(ana.user, "game_over")}


@before("check_invitation")
def _with_an_invitation(ana, ben):
    User.objects.filter(pk=ben.user.pk).update(is_superuser=True)
    return {"code": invitations.issue(ben.user, "A friend")}


@before("list_blocks", "unblock")
def _blocking(ana, ben):
    _made(ana, "me/blocks/", "block")


@before("list_tokens", "revoke_token")
def _with_a_token(ana, ben):
    return {"id": _made(ana, "me/tokens/", "create_token")["id"]}


@before("list_webhooks", "delete_webhook", "test_webhook", "list_webhook_deliveries")
def _with_a_webhook(ana, ben):
    webhook = _made(ana, "me/webhooks/", "create_webhook")["id"]
    ok(ana.post(f"me/webhooks/{webhook}/test/"), 202)
    return {"id": webhook}


@before("list_push_subscriptions", "delete_push_subscription")
@before("test_push_subscription", "list_push_deliveries")
def _with_a_browser(ana, ben):
    return {"id": _made(ana, "me/push/", "create_push_subscription")["id"]}


@before("appeal", "appeal_by_password", "get_appeal")
def _muted(ana, ben):
    sanctions.mute(ana.user, None, "Insults")


@before("choose_name")
def _renamed(ana, ben):
    sanctions.impose(ana.user, Sanction.Kind.RENAME, "A rude name", None)


@before("list_notices", "acknowledge_notice")
def _warned(ana, ben):
    return {"id": Notice.objects.create(user=ana.user, kind="warning", at=timezone.now()).pk}


@before("list_tournaments", "start_tournament", "abort_tournament", "remove_entrant")
@before("join_tournament", "leave_tournament")
def _organising(ana, ben):
    tournament = _made(ana, "tournaments/", "create_tournament")["id"]
    for player in (ana, ben):
        ok(player.post(f"tournaments/{tournament}/join/"))
    return {"id": tournament}


@before("get_tournament", "list_tournament_games")
def _in_a_tournament(ana, ben):
    tournament = _organising(ana, ben)
    ok(ana.post(f"tournaments/{tournament['id']}/start/"))
    return tournament


def _in_a_club(ana, ben):
    club = _made(ana, "clubs/", "create_club")
    ok(ben.post(f"clubs/{club['id']}/join/", invite_code=club["invite_code"]))
    played = seat_all([ben, ana], club=club["id"])
    ok(ben.act(played, "resign"))
    ok(ana.post("tournaments/", name="Cup", club=club["id"]), 201)
    _made(ana, f"clubs/{club['id']}/posts/", "post_to_club")
    waiting = ana.create(club=club["id"])
    return {"id": club["id"], "invite_code": club["invite_code"], "game": waiting["id"]}


before(
    *("list_clubs", "get_club", "change_club", "delete_club", "preview_club", "join_club"),
    *("leave_club", "list_club_members", "set_club_role", "remove_club_member", "call_club"),
    *("list_club_posts", "post_to_club", "list_club_games", "list_club_tournaments"),
    *("get_club_standings", "get_club_standings_as_csv"),
)(_in_a_club)


@before("export_me")
def _with_some_of_everything(ana, ben):
    ok(ana.act(_with_a_shared_game(ana, ben), "review"), 202)
    _in_a_tournament(ana, ben)
    ok(ana.http.patch(f"clubs/{_in_a_club(ana, ben)['id']}/", json=example_of("change_club")))
    _made(ana, "reports/", "report")
    for prepare in (_with_a_token, _with_a_webhook, _with_a_browser, _blocking, _muted, _warned):
        prepare(ana, ben)
    sanctions.suspend(ana.user, None, "More insults")
    _made(ana, "me/appeal/", "appeal")


@before("change_tournament", "preview_tournament", "post_to_tournament", "list_tournament_posts")
@before("adjust_points", "readmit_entrant", "get_tournament_standings_as_csv")
def _running_a_tournament(ana, ben):
    cup = {"id": _made(ana, "tournaments/", "create_tournament")["id"]}
    path = f"tournaments/{cup['id']}/"
    for entrant in (ana, ben):
        ok(entrant.post(f"{path}join/"))
    ok(ana.post(f"{path}start/"))
    _made(ana, f"{path}posts/", "post_to_tournament")
    _made(ana, f"{path}adjustments/", "adjust_points")
    return cup
