"""Every route and method, tried by five callers. A new route fails until it is in tests/routes."""

import re
from importlib import import_module
from itertools import product
from pkgutil import iter_modules
from urllib.parse import urlsplit
from uuid import UUID

import pytest
from django.contrib.auth.models import Group
from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve

from accounts.auth import tokens
from accounts.auth.scopes import Scope
from accounts.mail import unsubscribe
from accounts.sanctions import services as sanctions
from games.models import ChatMessage
from games.moderation.services import rights
from tests import routes as areas
from tests.moderation.desk import Desk
from tests.routes.callers import CALLERS, METHODS, everyone, moderator
from tests.support.decks import SAMPLE
from tests.support.players import local_client, ok, seat_all

LACKING = "insufficient_scope"
AREAS = [import_module(f"tests.routes.{each.name}") for each in iter_modules(areas.__path__)]


def lines_of(name):
    return {line: value for area in AREAS for line, value in getattr(area, name, {}).items()}


PARTS = {
    "api": ("/api/v1/", lines_of("API")),
    "pages": ("", lines_of("PAGES")),
    "admin": ("/admin/", lines_of("ADMIN")),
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
            path = re.sub(r"{(live|waiting|over|\w+_id)}", str(UUID(int=0)), line)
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
    blanks = {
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
    for area in AREAS:
        if hasattr(area, "prepare"):
            blanks |= area.prepare(people | {"other": other}, blanks)
    sanctions.suspend(away.user, None, "For the test")
    return desks, blanks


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


@pytest.mark.parametrize("part", PARTS)
def test_each_caller_gets_the_expected_status(world, part):
    desks, blanks = world
    lines = PARTS[part][1]
    found, expected = {}, {}
    paths = dict.fromkeys(name.partition(" ")[2] for name in lines)
    for method, path in product(METHODS, paths):
        line = lines.get(f"{method} {path}") or refusal(part, path, lines)
        expected[method, path], body = (line, None) if len(line) == len(CALLERS) else line
        filled = path.format(**blanks)
        found[method, path] = tuple(answer(part, desk, method, filled, body) for desk in desks)
    assert found == expected


def scopes_that_allow(method, path):
    """The table in docs/accounts.md, stated again from the paths alone."""
    if path == "auth/logout/":
        return {"read", "play", "notify"}
    if path.startswith("me/webhooks/"):
        return {"notify"}
    if method == "GET":
        private = re.match(r"me/(export|tokens|push|notices)/", path)
        return set() if private else {"read", "play"}
    return {"play"} if re.match(r"(games|tournaments|clubs)/(?!.*/share/)", path) else set()


def test_each_scope_allows_its_own_routes_and_no_other(world):
    desks, blanks = world
    caller = CALLERS.index("seated")
    found, expected = {}, {}
    for scope in Scope:
        http = local_client(tokens.issue(desks[caller].user, "script", scopes=[scope])[1])
        for name, line in PARTS["api"][1].items():
            method, path = name.split()
            statuses, body = (line, None) if len(line) == len(CALLERS) else line
            with transaction.atomic():
                response = http.request(method, path.format(**blanks), json=body)
                transaction.set_rollback(True)
            lacking = response.status_code == 403 and response.json()["code"] == LACKING
            found[scope, name] = LACKING if lacking else response.status_code
            allowed = statuses[0] != 401 or scope in scopes_that_allow(method, path)
            expected[scope, name] = statuses[caller] if allowed else LACKING
    assert found == expected
