from accounts.sanctions import services as sanctions
from games.models import ChatMessage
from games.records.verify import verify
from tests.support.checked_replies import replies_keep_to_the_schemas  # noqa: F401
from tests.support.players import PASSWORD, address, ok, refused, seat_all


def delete(player, password=PASSWORD):
    return player.http.request("DELETE", "me/", json={"password": password})


def test_the_export_has_games_logs_chat_and_reports(sample, ana, ben):
    ok(ana.act(sample, "chat", text="Mine"), 201)
    ok(ben.act(sample, "chat", text="Not mine"), 201)
    ok(ana.post("reports/", reason="Slow", username="ben"), 201)
    export = ok(ana.get("me/export/"))
    assert export["games"] == [ana.view(sample) | {"log": ana.log(sample)}]
    assert [said["text"] for said in export["chat"]] == ["Mine"]
    assert [report["reason"] for report in export["reports"]] == ["Slow"]


def test_a_long_export_comes_in_parts_even_to_a_suspended_player(ana):
    games = [ana.create() for _ in range(3)]
    wanted = [game | {"log": ana.log(game)} for game in reversed(games)]
    sanctions.suspend(ana.user, None, "Because")
    first = ok(ana.get("me/export/", limit=2))
    assert (first["username"], first["games"]) == ("ana", wanted[:2])
    assert ok(ana.http.get(first["next"])) == {"games": wanted[2:], "next": None}


def test_a_wrong_password_deletes_nothing(sample, ana):
    refused(delete(ana, "guess"), 401, "bad_credentials")
    assert ana.view(sample) == sample


def test_deleting_an_account_leaves_no_name_and_no_game_stuck(player, ben, cat):
    zed = player("zedekiah", email="zedekiah@example.org")
    finished = seat_all([zed, ben], rated=True)
    ok(zed.act(finished, "chat", text="I am zedekiah"), 201)
    ok(ben.act(finished, "resign"))
    running, hosted = seat_all([ben, zed, cat]), zed.create(invite=["ben"])
    joined, invited = ben.create(), ben.create(invite=["zedekiah"])
    zed.join(joined)
    ok(cat.post("me/blocks/", username="zedekiah"), 201)

    ok(delete(zed), 204)

    refused(zed.get("me/"), 401, "not_authenticated")
    assert ben.log(running)[-1]["reason"] == "removed"
    assert ben.view(hosted)["end_reason"] == "host_left"
    assert [ben.view(game)["seats"][1]["state"] for game in (joined, invited)] == ["open", "open"]
    paths = ["me/export/", "me/games/", "games/", "leaderboard/"] + [
        address(game, route)
        for game in (finished, running, hosted, joined, invited)
        for route in ("", "log", "stream", "replay", "record", "chat")
    ]
    assert [path for path in paths if "zedekiah" in ben.get(path).text] == []
    assert ok(cat.get("me/blocks/"))["results"] == []
    assert ChatMessage.objects.get().text == ""
    for game in (finished, hosted):
        verify(ok(ben.ask(game, "record")))


def test_a_reported_message_outlives_its_author_for_the_moderators(sample, ana, ben):
    ok(ben.act(sample, "chat", text="Rude"), 201)
    ok(ana.post("reports/", reason="Look", game=sample["id"], message=1), 201)
    ok(delete(ben), 204)
    assert ok(ana.ask(sample, "chat"))["results"][0]["text"] is None
    assert ChatMessage.objects.get().text == "Rude"
