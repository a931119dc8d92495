"""Founding, changing and deleting a club, its announcements, and what moderators do to it."""

import pytest

from accounts.sanctions import services as sanctions
from games.clubs import messages
from games.models import Report
from games.posts.models import Post
from tests.clubs.steps import change, found, ids, join, listed, path, remove, set_role, told
from tests.support.players import PASSWORD, local_client, ok, refused, seat_all
from tests.tournaments.steps import announce, mails


def test_a_club_is_founded_once_and_its_settings_open_a_table(ana):
    body = {"name": "  Sunday   table ", "game": {"players": 3, "rules": {"hand_size": 5}}}
    club = ok(ana.post("clubs", key="k", **body), 201)
    assert ok(ana.post("clubs", key="k", **body), 201) == club
    assert listed(ana, "clubs/") == [club]
    assert (club["name"], club["members"], club["you"]) == ("Sunday table", 1, {"role": "owner"})
    game = ana.create(club=club["id"], **club["game"])
    assert (len(game["seats"]), game["rules"]["hand_size"]) == (3, 5)
    assert (game["visibility"], game["club"]) == (
        "private",
        {"id": club["id"], "name": club["name"]},
    )


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"name": "..."}, "name"),
        ({"name": "a\u202eb"}, "name"),
        ({"description": "x" * 1001}, "description"),
        ({"game": {"players": 8}}, "game.rules.hand_size"),
        ({"game": {"rated": True, "turn_seconds": 5}}, "game.turn_seconds"),
        ({"game": {"time_limit_seconds": 1}}, "game.time_limit_seconds"),
        ({"game": {"visibility": "public"}}, "game.visibility"),
    ],
)
def test_bad_settings_are_refused_by_name(ana, body, field):
    club = found(ana)
    for response in (ana.post("clubs/", **{"name": "Club"} | body), change(ana, club, **body)):
        assert list(refused(response, 400, "invalid")["errors"]) == [field]
    assert listed(ana, "clubs/") == [club]


def test_a_change_keeps_what_it_leaves_out(ana):
    club = found(ana, game={"time_limit_seconds": 86400, "rules": {"hand_size": 5}})
    game = ok(change(ana, club, game={"time_limit_seconds": 0, "rules": {"skip": False}}))["game"]
    rules = club["game"]["rules"] | {"skip": False}
    assert game == club["game"] | {"time_limit_seconds": None, "rules": rules}


def test_a_link_shows_the_club_until_a_new_one_ends_it(club, ana, dan):
    def preview(code):
        return local_client().get(path(club, "preview"), params={"invite_code": code})

    shown = {"state": "open", "host": "ana", "name": "Family", "description": "", "members": 3}
    shown["host_display_name"] = None
    assert ok(preview(f" {club['invite_code'].upper()}")) == shown
    seen = ok(dan.get(path(club), invite_code=club["invite_code"]))
    assert (seen["you"], seen["invite_code"]) == (None, None)
    renewed = ok(change(ana, club, new_invite_code=True))
    for response in (preview(club["invite_code"]), preview(""), join(dan, club)):
        refused(response, 404, "not_found")
    assert ok(join(dan, renewed))["members"] == 4


def test_a_new_name_reaches_cached_tables_and_tournaments(
    club, ana, ben, django_capture_on_commit_callbacks
):
    game = seat_all([ana, ben], club=club["id"], rules={"draw": "once_and_pass"})
    cup = announce(ana, club=club["id"])
    ben.move(game, "draw")
    with django_capture_on_commit_callbacks(execute=True):
        ok(change(ana, club, name="Office"))
    assert ana.move(game, "draw")["game"]["club"]["name"] == "Office"
    assert ok(ben.get(f"tournaments/{cup['id']}/"))["club"]["name"] == "Office"


def test_deleting_a_club_leaves_its_games_to_their_players(club, ana, ben, cat):
    game, cup = seat_all([ana, ben], club=club["id"]), announce(ana, [ben], club=club["id"])
    ok(ana.post(path(club, "posts"), text="Hello"), 201)
    ok(ana.http.delete(path(club)), 204)
    for response in (ana.get(path(club)), join(cat, club), cat.ask(game)):
        refused(response, 404, "not_found")
    assert ok(ben.act(game, "resign"))["club"] is None
    assert ok(ben.act(game, "rematch"), 201)["invite_code"]
    assert (ids(ben, "tournaments/"), ids(cat, "tournaments/")) == ({cup["id"]}, set())
    assert (told(ana), told(ben)) == ([], [messages.DELETED])
    assert not Post.objects.exists()


def test_a_deleted_clubs_waiting_tables_and_tournaments_can_be_joined_by_link(
    club, ana, ben, dan, django_capture_on_commit_callbacks
):
    tables = [ben.create(club=club["id"], players=3) for _ in range(2)]
    cup = f"tournaments/{announce(ben, [], club=club['id'])['id']}/"
    with django_capture_on_commit_callbacks(execute=True):
        ok(ana.http.delete(path(club)), 204)
    first, second = (ok(ben.ask(table))["invite_code"] for table in tables)
    refused(dan.act(tables[0], "join", invite_code=second), 404, "not_found")
    assert ok(dan.act(tables[0], "join", invite_code=first))["you"]
    refused(dan.post(f"{cup}join/"), 404, "not_found")
    assert ok(dan.post(f"{cup}join/", invite_code=ok(ben.get(cup))["invite_code"]))["you"]


def test_a_post_is_told_to_members_with_no_block_between(player):
    ana, ben, cat, dan = (
        player(name, email=f"{name}@example.org", email_confirmed=True)
        for name in ("ana", "ben", "cat", "dan")
    )
    club = found(ana, [ben, cat, dan])
    ok(cat.post("me/blocks/", username="ana"), 201)
    post = ok(ana.post(path(club, "posts"), text="Cards\nat eight"), 201)
    ok(remove(ana, club, dan), 204)
    sent = mails("club_post")
    assert (sent.keys(), sent["dan"]) == ({"ben", "dan"}, None)
    assert 'ana writes: "Cards at eight"' in sent["ben"].body
    assert (listed(ben, path(club, "posts")), listed(cat, path(club, "posts"))) == ([post], [])


def test_a_mute_stops_new_words_and_nothing_else(ana):
    club = found(ana, description="Rude")
    sanctions.mute(ana.user, None, "Insults")
    for response in (
        ana.post("clubs/", name="Another"),
        change(ana, club, name="Another"),
        change(ana, club, description="Ruder"),
        ana.post(path(club, "posts"), text="Hello"),
    ):
        refused(response, 403, "muted")
    ok(change(ana, club, name="Family", description="", new_invite_code=True))


def test_an_account_exports_its_part_and_takes_it_along(club, ana, ben):
    ok(change(ana, club, description="At my house"))
    ok(ana.post(path(club, "posts"), text="Hello"), 201)
    game = seat_all([ana, ben], club=club["id"])
    ok(ben.act(game, "resign"))
    export = ok(ana.get("me/export/"))
    assert [(each["name"], each["role"]) for each in export["clubs"]] == [("Family", "owner")]
    assert export["club_descriptions"] == [{"club": club["id"], "text": "At my house"}]
    assert export["club_results"] == [{"club": club["id"], "game": game["id"], "points": 1}]
    ok(ana.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    left = ok(ben.get(path(club)))
    assert (left["name"], left["description"], left["members"]) == ("Family", "", 2)
    assert listed(ben, path(club, "posts")) == []
    assert [line["username"] for line in listed(ben, path(club, "standings"))] == ["ben"]


def test_a_moderator_reads_a_reported_club_and_puts_it_right(club, ana, ben, cat, dan, mod):
    ok(set_role(ana, club, ben, "admin"))
    ok(change(ben, club, name="<b>Rude", description="Ruder"))
    post = ok(ben.post(path(club, "posts"), text="Rudest"), 201)
    for subject in ({"club": club["id"]}, {"post": post["id"]}):
        refused(dan.post("reports/", reason="Rude", **subject), 404, "not_found")
    report = ok(cat.post("reports/", reason="Rude", club=club["id"]), 201)
    assert Report.objects.get().player == ben.user
    page = f"clubs/club/{club['id']}/"
    assert f"{page}change/" in mod.get(f"games/report/{report['id']}/change/").content.decode()
    assert "<b>Rude" in mod.read("clubs/club/", q="rude", member="cat")
    assert all(words in mod.read(f"{page}change/") for words in ("<b>Rude", "Ruder", "Rudest"))

    mod.do(f"posts/post/{post['id']}/hide/")
    mod.do(f"{page}rename/", name="A club")
    mod.is_refused(f"{page}rename/", 409, "its name already", name="A club")
    mod.do(f"{page}erase/")
    shown = ok(cat.get(path(club)))
    assert (shown["name"], shown["description"]) == ("A club", "")
    assert listed(cat, path(club, "posts"))[0]["text"] is None

    mod.do(f"{page}close/")
    assert (listed(ana, "clubs/"), told(ana)) == ([], [messages.CLOSED])
    assert "Closed a club" in mod.read(f"{page}change/")
    mod.is_refused(f"{page}close/", 409, "deleted or closed")
