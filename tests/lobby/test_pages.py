"""Pages of games: the compiled first page, and which are compressed."""

import gzip

import pytest

from games.lobby.api import pages
from tests.support.players import ok

LISTS = [
    *("games/?", "games/?status=waiting", "games/?status=active,waiting&players=2&rated=false"),
    *("me/games/?", "me/games/?seated=false", "me/games/?status=waiting,active&seated=true"),
    *("me/games/?your_turn=true", "me/games/?your_turn=false"),
]


def open_table(host, guest=None, **terms):
    game = ok(host.http.post("games/", json={"players": 2, **terms}), 201)
    return ok(guest.http.post(f"games/{game['id']}/join/")) if guest else game


def test_a_compiled_page_is_what_the_orm_gives_each_caller(ana, ben, cat, monkeypatch):
    for host, guest in [(ana, ben), (ben, ana), (ben, cat)] * 2:
        open_table(host, guest)
        open_table(host, invite=[guest.name], visibility="public")
    ok(cat.http.post("me/blocks/", json={"username": ana.name}), 201)

    def read():
        return [ok(one.http.get(f"{path}&limit=1")) for one in (ana, ben, cat) for path in LISTS]

    compiled = read()
    assert all(each["next"] for each in compiled[: len(LISTS)])
    monkeypatch.setattr(pages, "_COMMON_FILTERS", set())
    assert compiled == read()


def fetch(client, player, path, accepted="gzip"):
    headers = {"Authorization": f"Bearer {player.token}", "Accept-Encoding": accepted}
    return client.get(f"/api/v1/{path}", headers=headers)


@pytest.mark.parametrize("path", ["games/", "users/ana/games/"])
def test_the_games_of_others_are_compressed(client, ana, ben, cat, path):
    for _ in range(3):
        open_table(ana, ben)
    packed, plain = fetch(client, cat, path), fetch(client, cat, path, "gzip;q=0")
    assert packed["Content-Encoding"] == "gzip"
    assert gzip.decompress(packed.content) == plain.content
    assert packed["Vary"] == plain["Vary"] == "Authorization, Accept-Encoding"


@pytest.mark.parametrize(
    ("secret", "path"),
    [
        ("hand", "games/"),
        ("hand", "me/games/"),
        ("hand", "users/ana/games/"),
        ("code", "me/games/"),
    ],
)
def test_a_page_with_a_hand_or_an_invite_code_is_not(client, ana, ben, secret, path):
    for _ in range(3):
        open_table(ana)
    assert fetch(client, ana, path)["Content-Encoding"] == "gzip"
    open_table(ana, ben) if secret == "hand" else open_table(ana, visibility="private")
    assert "Content-Encoding" not in fetch(client, ana, path)
