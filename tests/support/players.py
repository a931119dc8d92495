"""A client of the API. The same one speaks to a real server and to Django in this process."""

import json
import random
import sys
from contextlib import contextmanager
from functools import cache, lru_cache

import httpx
from django.core.signals import got_request_exception
from django.dispatch import receiver
from django.test.client import ClientHandler, RequestFactory, conditional_content_removal

PASSWORD = "correct horse battery"


@cache
def handler():
    """One for all clients, because loading the middleware lists every static file."""
    made = ClientHandler(enforce_csrf_checks=False)
    made.load_middleware()
    return made


@receiver(got_request_exception)
def _keep_fault(request, **_):
    if request is not None:
        request.fault = sys.exception()


class InProcess(httpx.BaseTransport):
    """Django's test client without its cookies and signals, which cost as much as a small view."""

    raises_faults = True
    _factory = RequestFactory()

    def handle_request(self, request):
        headers = dict(request.headers.items())
        sent = self._factory.generic(
            request.method,
            request.url.raw_path.decode(),
            request.read(),
            headers.get("content-type", "application/json"),
            headers={name: value for name, value in headers.items() if "content-" not in name},
        )
        sent._dont_enforce_csrf_checks = True
        response = conditional_content_removal(sent, handler().get_response(sent))
        if self.raises_faults and hasattr(sent, "fault"):
            raise sent.fault
        return httpx.Response(
            response.status_code,
            headers=response.items(),
            content=response.content,
            request=request,
        )


_API = "http://localhost/api/v1/"


@lru_cache(maxsize=256)
def _url(path):
    return httpx.URL(path if path.startswith("http://") else _API + path.lstrip("/"))


class _LocalClient(httpx.Client):
    def build_request(self, method, url, *, headers=None, cookies=None, timeout=None, **parts):
        """Parses an address once, where httpx would do so three times for every request."""
        merged = self._merge_headers(headers)
        return httpx.Request(method, _url(str(url)), headers=merged, cookies=cookies, **parts)

    def send(self, request, **_):
        """Skips the search of each reply for cookies, redirects and challenges."""
        return InProcess().handle_request(request)


def local_client(token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return _LocalClient(base_url=_API, headers=headers, transport=InProcess())


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json() if response.content else None


def refused(response, status, code):
    """Checks that it is a whole problem response, and gives its body."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    problem = response.json()
    assert (response.status_code, problem["status"], problem["code"]) == (status, status, code), (
        problem
    )
    assert problem["title"]
    assert problem["detail"]
    return problem


class Player:
    """`game` may be a game view or its id."""

    def __init__(self, http, name, token):
        self.http, self.name, self.token = http, name, token

    @classmethod
    def register(cls, http, name):
        token = ok(http.post("accounts/", json={"username": name, "password": PASSWORD}), 201)[
            "token"
        ]
        http.headers["Authorization"] = f"Bearer {token}"
        return cls(http, name, token)

    def get(self, path, **query):
        return self.http.get(path, params=query or None)

    def post(self, path, key=None, **body):
        return self.http.post(path, json=body, headers={"Idempotency-Key": key} if key else {})

    def ask(self, game, route="", **query):
        return self.get(address(game, route), **query)

    def act(self, game, route, key=None, **body):
        return self.post(address(game, route), key, **body)

    def create(self, **body):
        return ok(self.post("games/", **body), 201)

    def join(self, game, **body):
        return ok(self.act(game, "join", **body))

    def view(self, game):
        return ok(self.ask(game))

    def move(self, game, action, card=None, **more):
        return ok(self.act(game, "moves", action=action, card=card, **more), 201)

    def log(self, game):
        entries, more = [], True
        while more:
            page = ok(self.ask(game, "log", after=len(entries)))
            entries, more = entries + page["entries"], page["more"]
        return entries

    @contextmanager
    def stream(self, path, **headers):
        """Gives an iterator of events, each a dict of `data` and maybe `id` and `event`."""
        with self.http.stream("GET", path, headers=headers) as response:
            assert response.status_code == 200, response.read()
            yield events(response.iter_lines())


def address(game, route=""):
    return f"games/{game['id'] if isinstance(game, dict) else game}/{route}".rstrip("/") + "/"


def events(lines):
    fields = {}
    for line in lines:
        if line and not line.startswith(":"):
            name, _, value = line.partition(": ")
            fields[name] = json.loads(value) if name == "data" else value
        elif not line and fields:
            yield fields
            fields = {}


def seat_all(players, **body):
    """A game that has started, with the players in their order and any bots after them."""
    game = players[0].create(players=len(players) + len(body.get("bots", ())), **body)
    for player in players[1:]:
        player.join(game, invite_code=game["invite_code"])
    return players[0].view(game)


def sensible(view, rng=random):
    """A random playable card if there is one."""
    moves = view["you"]["legal_moves"]
    return rng.choice(moves[:-1] or moves)


def play_out(players, game, seed=0):
    """Plays a game of people, listed by seat, to its end. Gives the last view."""
    rng, view = random.Random(seed), players[0].view(game)
    while view["status"] == "active":
        player = players[view["round"]["turn"]]
        view = player.view(game)
        view = player.move(game, **sensible(view, rng), version=view["version"])["game"]
    return view
