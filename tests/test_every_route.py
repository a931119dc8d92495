"""Every route and method, tried by five callers. A new route fails until it has a line here."""

import re
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import Group
from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve

from accounts import sanctions, tokens
from accounts.mail import unsubscribe
from games.models import ChatMessage
from games.services.moderation import rights
from tests.admin.desk import Desk
from tests.support.decks import SAMPLE
from tests.support.players import PASSWORD, local_client, ok, seat_all

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
CALLERS = ("anonymous", "outsider", "seated", "suspended", "moderator")
# Statuses are in the order of CALLERS. Every game is private. `seated` hosts each, and is on turn;
# `suspended` sits in each too, and is a moderator whose session was opened before the suspension.
EVERYONE = (200,) * 5
NEW_PASSWORD = "another long password"


def everyone(status):
    return (status,) * 5


def accounts(status):
    return (401, status, status, 403, status)


def even_suspended(status):
    return (401, status, status, status, status)


def seated(status):
    return (401, 404, status, 403, 404)


def moderator(status):
    """The others are sent to the login page."""
    return ("login",) * 4 + (status,)


# "METHOD path": statuses, or (statuses, body). A method that is left out must be refused.
API = {
    "GET server/": EVERYONE,
    "POST accounts/": (everyone(201), {"username": "newcomer", "password": PASSWORD}),
    "POST auth/login/": (EVERYONE, {"username": "other", "password": PASSWORD}),
    "POST auth/logout/": even_suspended(204),
    "POST auth/password-reset/": (everyone(202), {"username": "other"}),
    "POST auth/password-reset/confirm/": (everyone(400), {"token": "x", "password": PASSWORD}),
    "POST auth/confirm-email/": (everyone(400), {"token": "x"}),
    "POST auth/unsubscribe/": (everyone(400), {"token": "x"}),
    "GET auth/unsubscribe/one-click/?token={unsubscribe}": everyone(302),
    "POST auth/unsubscribe/one-click/?token={unsubscribe}": EVERYONE,
    "GET me/": accounts(200),
    "PATCH me/": (accounts(200), {"notify": {"your_turn": False}}),
    "DELETE me/": (even_suspended(204), {"password": PASSWORD}),
    "POST me/password/": (accounts(204), {"password": PASSWORD, "new_password": NEW_PASSWORD}),
    "POST me/resend-confirmation/": accounts(202),
    "GET me/tokens/": accounts(200),
    "POST me/tokens/": (accounts(201), {"name": "script"}),
    "DELETE me/tokens/{token}/": seated(204),
    "GET me/blocks/": accounts(200),
    "POST me/blocks/": (accounts(201), {"username": "other"}),
    "DELETE me/blocks/other/": accounts(204),
    "GET me/games/": accounts(200),
    "GET me/stream/": accounts(200),
    "GET me/export/": even_suspended(200),
    "GET users/other/": accounts(200),
    "GET users/other/games/": accounts(200),
    "GET leaderboard/": accounts(200),
    "POST reports/": (accounts(201), {"username": "other", "reason": "Slow"}),
    "GET games/": accounts(200),
    "POST games/": accounts(201),
    "GET games/{live}/": seated(200),
    "POST games/{live}/moves/": (seated(201), {"action": "draw"}),
    "GET games/{live}/log/": seated(200),
    "GET games/{live}/stream/": seated(200),
    "GET games/{live}/replay/": seated(200),
    "GET games/{live}/seen/": seated(200),
    "POST games/{live}/seen/": (seated(200), {"seq": 1}),
    "GET games/{live}/chat/": seated(200),
    "POST games/{live}/chat/": (seated(201), {"text": "Hello"}),
    "POST games/{live}/resign/": seated(200),
    "POST games/{waiting}/join/": seated(200),
    "POST games/{waiting}/leave/": seated(204),
    "POST games/{waiting}/start/": seated(200),
    "POST games/{waiting}/invitations/": (seated(200), {"username": "other"}),
    "DELETE games/{waiting}/seats/1/": seated(200),
    "POST games/{over}/rematch/": seated(201),
    "GET games/{over}/record/": seated(200),
}
PAGES = {
    "GET /": EVERYONE,
    "GET /api/docs/": EVERYONE,
    "GET /api/schema/": EVERYONE,
    # Probes and scrapers are answered whatever their method.
    **{f"{method} /healthz/": EVERYONE for method in METHODS},
    **{f"{method} /metrics/": everyone(401) for method in METHODS},
}
SANCTION = {"reason": "Because", "until": "1"}
ACTS = {  # What a moderator gets for the form, and for sending it.
    "games/game/{live}/abort/": (200, 302),
    "games/game/{live}/seats/0/forfeit/": (200, 302),
    "games/game/{live}/look/": (403, 403),
    "games/chatmessage/{message}/hide/": (200, 302),
    "games/chatmessage/{message}/unhide/": (200, 409),
    "games/report/{report}/resolve/": (200, 302),
    "games/report/{report}/dismiss/": (200, 302),
    "accounts/user/{seated}/mute/": (200, 302),
    "accounts/user/{seated}/unmute/": (200, 409),
    "accounts/user/{seated}/suspend/": (200, 302),
    "accounts/user/{suspended}/unsuspend/": (200, 302),
    "accounts/user/{seated}/rights/": (403, 403),
    "accounts/user/{seated}/reset-link/": (403, 403),
    "auth/group/add/": (403, 403),
    "auth/group/{group}/change/": (403, 403),
}
ADMIN = {
    "GET games/game/": moderator(200),
    "GET games/game/{live}/change/": moderator(200),
    "GET games/chatmessage/": moderator(200),
    "GET games/report/": moderator(200),
    "GET games/report/{report}/change/": moderator(200),
    "GET accounts/user/": moderator(200),
    "GET accounts/user/{seated}/change/": moderator(200),
    "GET accounts/auditentry/": moderator(200),
    "GET auth/group/": moderator(403),
    **{f"GET {path}": moderator(form) for path, (form, _) in ACTS.items()},
    **{f"POST {path}": (moderator(sent), SANCTION) for path, (_, sent) in ACTS.items()},
    # Django's own pages. Most answer every method alike.
    **{
        f"{method} {path}": moderator(status)
        for method in METHODS
        for path, status in [
            ("", 200),
            ("games/", 200),
            ("autocomplete/", 403 if method == "GET" else 405),
            ("r/9/abc/", 404),
            ("no/such/page/", 404),
        ]
    },
    "GET jsi18n/": moderator(200),
    "GET password_change/done/": moderator(200),
    **{f"{method} password_change/": moderator(200) for method in ("GET", "POST")},
    "GET login/": (200, 200, 200, 200, 302),
    **{f"{method} login/": EVERYONE for method in ("POST", "PUT")},
    **{f"{method} login/": everyone(405) for method in ("PATCH", "DELETE")},
    **{f"{method} logout/": (302, 302, 302, 302, 405) for method in METHODS},
    "POST logout/": (302, 302, 302, 302, 200),
}
PARTS = {
    "api": ("/api/v1/", API),
    "pages": ("", PAGES),
    "admin": ("/admin/", ADMIN),
}


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def test_no_route_is_missing():
    walked = set()
    for prefix, lines in PARTS.values():
        for line in lines:
            path = re.sub(r"{(live|waiting|over)}", "00000000-0000-0000-0000-000000000000", line)
            path = prefix + re.sub(r"{\w+}", "1", path).partition(" ")[2]
            walked.add(resolve(urlsplit(path).path).route)
    assert walked == set(routes(get_resolver().url_patterns))


@pytest.fixture
def world(player, settings):
    """The callers, and the values for the paths' blanks."""
    settings.METRICS_TOKEN = "not given to any caller"
    people = {name: player(name, email=f"{name}@example.com") for name in CALLERS[1:]}
    host, away, other = people["seated"], people["suspended"], player("other")
    for name in ("suspended", "moderator"):
        rights.appoint(people[name].user.pk, "For the test")
    live = seat_all([host, away], visibility="private", decks=[SAMPLE])
    away.move(live, "play", "5H")
    over = seat_all([host, away], visibility="private")
    ok(away.act(over, "resign"))
    waiting = host.create(visibility="private", invite=["suspended"])
    ok(host.act(live, "chat", text="Hello"), 201)
    desks = [Desk(), *map(Desk, people.values())]
    sanctions.suspend(away.user, None, "For the test")
    return desks, {
        "live": live["id"],
        "over": over["id"],
        "waiting": waiting["id"],
        "seated": host.user.pk,
        "suspended": away.user.pk,
        "token": tokens.issue(host.user)[0].pk,
        "message": ChatMessage.objects.get().pk,
        "report": ok(other.post("reports/", username="seated", reason="Slow"), 201)["id"],
        "group": Group.objects.get().pk,
        "unsubscribe": unsubscribe.token_for(other.user, "your_turn"),
    }


def answer(part, desk, method, path, body):
    """Whatever the request does is undone."""
    with transaction.atomic():
        if part == "admin":
            response = desk.send(method, path, body or {})
        else:
            http = desk.player.http if desk.player else local_client()
            response = http.request(method, f"http://localhost{PARTS[part][0]}{path}", json=body)
        transaction.set_rollback(True)
    to_login = response.headers.get("Location", "").startswith("/admin/login/")
    return "login" if to_login else response.status_code


def refusal(part, path, lines):
    """For a method that a route does not take. A route that needs a caller checks that first."""
    if part == "admin":
        return moderator(405)
    taken = [line for name, line in lines.items() if name.partition(" ")[2] == path]
    statuses = [line if len(line) == len(CALLERS) else line[0] for line in taken]
    if part == "api" and statuses[0][0] == 401:
        return (401, 405, 405, 405 if all(each[3] != 403 for each in statuses) else 403, 405)
    return everyone(405)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("part", PARTS)
def test_each_caller_gets_the_expected_status(world, part, method):
    desks, blanks = world
    lines = PARTS[part][1]
    found, expected = {}, {}
    for path in dict.fromkeys(name.partition(" ")[2] for name in lines):
        line = lines.get(f"{method} {path}") or refusal(part, path, lines)
        expected[path], body = (line, None) if len(line) == len(CALLERS) else line
        filled = path.format(**blanks)
        found[path] = tuple(answer(part, desk, method, filled, body) for desk in desks)
    assert found == expected
