"""A player's own pages: Home, history, Settings and notices."""

from tests.support.players import PASSWORD, ok, seat_all
from tests.web.made_up.reader import in_days

# It is switched off, so nothing is ever sent to it.
WEBHOOK = """
Receiver.objects.create(user=User.objects.named({!r}), format="standard", active=False,
                        url="https://example.org/1", events=["your_turn", "chat"])
"""


def tour_home_and_history(reader, stage):
    me, rival, other = (stage.player() for _ in range(3))
    reader.become(me).go("history").check().go().check().check_dialogs("Change the quick match")
    for loser in (me, rival):
        ok(loser.act(seat_all([me, rival], rated=True), "resign"))
    seat_all([rival, me], max_rounds=3, time_limit_seconds=86400)
    seat_all([me, rival], rules={"penalty": "stack"})
    seat_all([rival, other])
    other.create(rated=True)
    for _ in range(2):
        other.create(invite=[me.name])
    ok(rival.post("me/away/", until=in_days(3)))
    for route in (
        "history",
        f"players/{rival.name}",
        "leaderboard",
        "leaderboard?bots",
        "rules",
        "",
    ):
        reader.go(route).unfold().check()
    reader.check_dialogs(f"Block {other.name}")


def tour_settings(reader, stage):
    me, rival = stage.player(), stage.player()
    ok(me.http.patch("me/", json={"email": "2@example.org", "password": PASSWORD}))
    ok(me.post("me/tokens/", name="Ρομπότ", scopes=["play", "notify"]), 201)
    ok(me.post("me/blocks/", username=stage.player().name), 201)
    seat_all([me, rival], time_limit_seconds=86400)
    ok(me.post("me/away/", until=in_days(3)))
    stage.backstage.run(WEBHOOK.format(me.name))
    reader.become(me).go("settings").sees("reach their time limit").check()
    reader.check_dialogs("Add a webhook", "Turn on in this browser", "Delete my account")
    reader.check_dialogs("Recent", "Remove")
    reader.field("Away until").fill(in_days(4)[:16])
    reader.check_dialogs("Change the date")


def tour_notices(reader, stage):
    me = stage.player()
    user = f"User.objects.named({me.name!r}).pk"
    stage.backstage.run(f"players.mute(root, {user}, None, '1', shown=True)")
    stage.backstage.run(f"players.warn(root, {user}, '2')")
    reader.become(me).go().sees("A warning", "dialog").check().press("I understand")
    reader.sees("new notice", ".notice-bar").check().go("notices").check()
    reader.field("Your appeal").fill("3")
    reader.press("Send the appeal").sees("Your appeal is waiting").check()
    stage.backstage.run("from games.moderation.services import renaming")
    stage.backstage.run(f"renaming.rename(root, {user}, '4')")
    reader.go("rules").sees("Your name was changed", "dialog").check().press("I understand")
    reader.sees("Choose a new name").check()
