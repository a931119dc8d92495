"""Every route of a club, of its table and of its tournament, tried by each kind of caller."""

from django.db import transaction

from games.clubs.urls import urlpatterns
from tests.clubs.steps import found, leave, remove, set_role
from tests.routes.test_every_route import PARTS
from tests.support.players import ok, seat_all
from tests.tournaments.steps import announce, games, started

CALLERS = ("stranger", "left", "removed", "member", "admin", "owner")
NO = "not_admin"


def members(status):
    return (404, 404, 404, status, status, status)


def admins(status):
    return (404, 404, 404, NO, status, status)


def owner(status):
    return (404, 404, 404, NO, NO, status)


# Everyone sends the club's code wherever one is taken. `other` is a member, and `deputy` an admin.
ROUTES = [
    ("GET", "", None, members(200)),
    ("GET", "?invite_code={code}", None, (200,) * 6),
    ("GET", "preview/?invite_code={code}", None, (200,) * 6),
    ("PATCH", "", {"name": "Office"}, admins(200)),
    ("PATCH", "", {"new_invite_code": True}, admins(200)),
    ("DELETE", "", None, owner(204)),
    ("POST", "join/", {}, members(200)),
    ("POST", "join/", {"invite_code": "{code}"}, (200, 200, "removed", 200, 200, 200)),
    ("POST", "leave/", None, members(204)),
    ("GET", "members/", None, members(200)),
    ("GET", "members/?removed=true", None, admins(200)),
    ("PATCH", "members/removed/", {"role": "member"}, admins(200)),
    ("PATCH", "members/other/", {"role": "admin"}, owner(200)),
    ("PATCH", "members/other/", {"role": "owner"}, owner(200)),
    ("PATCH", "members/admin/", {"role": "owner"}, owner(200)),
    ("PATCH", "members/deputy/", {"role": "member"}, owner(200)),
    ("PATCH", "members/owner/", {"role": "member"}, owner(400)),
    ("DELETE", "members/other/", None, admins(204)),
    ("DELETE", "members/deputy/", None, owner(204)),
    ("DELETE", "members/owner/", None, owner(400)),
    ("DELETE", "members/stranger/", None, admins(404)),
    ("GET", "posts/", None, members(200)),
    ("POST", "posts/", {"text": "Hello"}, admins(201)),
    ("GET", "games/", None, members(200)),
    ("POST", "calls/", {"game": "{waiting}"}, members("not_seated")),
    ("GET", "tournaments/", None, members(200)),
    ("GET", "standings/", None, members(200)),
    ("GET", "standings.csv", None, members(200)),
]


def populate(player):
    people = {name: player(name) for name in (*CALLERS, "other", "deputy")}
    club = found(people["owner"], [people[name] for name in (*CALLERS[1:-1], "other", "deputy")])
    for name in ("admin", "deputy"):
        ok(set_role(people["owner"], club, people[name], "admin"))
    return people, club


def part(people, club):
    ok(leave(people["left"], club), 204)
    ok(remove(people["owner"], club, people["removed"]), 204)


def answer(caller, method, address, body):
    """The status, or the code of a 403. Whatever the request does is undone."""
    with transaction.atomic():
        response = caller.http.request(method, address, json=body)
        transaction.set_rollback(True)
    return response.json()["code"] if response.status_code == 403 else response.status_code


def test_each_kind_of_caller_at_each_route_of_a_club(player):
    people, club = populate(player)
    part(people, club)
    blanks = {"code": club["invite_code"], "waiting": people["other"].create(club=club["id"])["id"]}
    for method, route, body, expected in ROUTES:
        address = f"clubs/{club['id']}/{route.format(**blanks)}"
        sent = body and {
            k: v.format(**blanks) if isinstance(v, str) else v for k, v in body.items()
        }
        got = tuple(answer(people[name], method, address, sent) for name in CALLERS)
        assert got == expected, (method, route, body)
    walked = {route.partition("?")[0].partition("/")[0] for _, route, _, _ in ROUTES}
    assert walked == {f"{each.pattern}/".split("/")[2] for each in urlpatterns}


def test_no_route_shows_its_games_or_tournaments_to_anyone_else(player):
    """Those who are out had organised and entered the tournaments, and been invited to a table."""
    people, club = populate(player)
    pair, out = [people["other"], people["deputy"]], [people["left"], people["removed"]]
    over, live = (seat_all(pair, club=club["id"]) for _ in range(2))
    ok(pair[0].act(over, "resign"))
    waiting, closed = (
        pair[0].create(club=club["id"], invite=["left", "removed"]) for _ in range(2)
    )
    ok(pair[0].act(closed, "leave"), 204)
    cups = [announce(out[0], out, club=club["id"]), started(out[1], pair, club=club["id"])]
    [paired] = games(pair[0], cups[1])
    part(people, club)
    things = {
        "games": [each["id"] for each in (over, live, waiting, closed, paired)],
        "tournaments": [each["id"] for each in cups],
    }
    tried = 0
    for line, value in PARTS["api"][1].items():
        method, route = line.split()
        kind, blank, rest = f"{route}//".split("/", 2)
        if kind not in things or not blank.startswith("{"):
            continue
        body = None if len(value) > 2 else value[1]
        for id_ in things[kind]:
            address = f"{kind}/{id_}/{rest[:-2]}"
            got = {answer(people[name], method, address, body) for name in CALLERS[:3]}
            assert got == {404}, (line, id_)
            if method == "GET" and not rest.strip("/"):
                assert {answer(people[name], method, address, None) for name in CALLERS[3:]} == {
                    200
                }
            tried += 1
    assert tried > 100
