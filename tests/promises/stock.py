"""Fills an empty database as a club would, and writes what a later release is to find in it.

tests/promises/pin.sh runs this at a release.
"""

import json
import os
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import django

# Nothing is sent here: the test of upgrades puts its own listener in this one's place.
RECEIVER = "http://127.0.0.1:1"
RULE_SETS = {
    "plain": {"draw_two": False, "skip": False, "reverse": False, "eights": "anytime"},
    "once-and-pass": {"draw": "once_and_pass", "eights": "only_if_matching"},
    "suit-if-matching": {"draw": "until_playable", "eights": "suit_if_matching", "skip": False},
    "house": {"draw": "once_and_play", "penalty": "stack", "scoring": "lowest_wins"},
    "reshuffle": {"hand_size": 10, "reshuffle": True, "skip_rank": "J"},
}


def stock():
    """Gives the records by name, and the facts."""
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from django.core.management import call_command
    from django_otp.plugins.otp_totp.models import TOTPDevice
    from py_vapid.utils import b64urlencode

    from accounts.models import User
    from games.models import Game
    from games.moderation.services import players as moderation
    from games.moderation.services import rights
    from games.play import outages
    from tests.review.steps import reviewed
    from tests.support.clock import work
    from tests.support.players import (
        PASSWORD,
        Player,
        local_client,
        ok,
        play_out,
        seat_all,
        sensible,
    )
    from tests.tournaments import steps as cups

    def finish(table, game):
        """Unlike `play_out`, it lets autoplay and the bots move."""
        while work() or table[0].view(game)["status"] == "active":
            for player in table:
                if (view := player.view(game))["you"]["your_turn"]:
                    player.move(game, **sensible(view))
        return table[0].view(game)

    def cup_after(stages_played, **body):
        entrants = [hal, ivy, joy, kim, lee]
        terms = {"max_rounds": 1, "rated": True}
        cup = cups.started(hal, entrants, table_size=2, game=terms, **body)
        for _ in range(stages_played):
            for game in cups.games(hal, cup):
                finish([each for each in entrants if each.name in cups.names(game)], game)
            cups.run_worker()
        return cups.read(hal, cup)

    call_command("migrate", verbosity=0)
    names = ("ana", "ben", "cat", "dan", "eve", "finn", "gus", "hal", "ivy", "joy", "kim", "lee")
    everyone = {name: Player.register(local_client(), name) for name in (*names, "mod")}
    ana, ben, cat, dan, eve, finn, gus, hal, ivy, joy, kim, lee, _ = everyone.values()
    robot = {"username": "robot", "password": PASSWORD, "bot_account": True}
    ok(local_client().post("accounts/", json=robot), 201)
    ids = dict(User.objects.values_list("username", "id"))
    User.objects.filter(username="cat").update(email="cat@example.org", email_confirmed=True)
    settings = {"notify": {"your_turn": False, "game_over": False}, "timezone": "Europe/Lisbon"}
    ok(cat.http.patch("me/", json=settings))
    ok(dan.http.patch("me/", json={"notify": {"invitation": False, "clock_low": False}}))
    ok(kim.http.patch("me/", json={"autoplay": "forced"}))

    finished = play_out([ana, ben], seat_all([ana, ben], rules={"target_score": 30}))
    shared = ok(ana.act(finished, "share"), 201)["code"]
    for table in ([cat, dan], [dan, eve, cat], [gus, cat]):
        rated = play_out(table, seat_all(table, rated=True, rules={"target_score": 20}))
    ok(gus.act(rated, "chat", text="Bye"), 201)
    ok(gus.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    resigned = seat_all([dan, eve], rated=True)
    ok(finn.post("me/blocks/", username="dan"), 201)
    ok(eve.act(resigned, "chat", text="You are too slow"), 201)
    ok(eve.act(resigned, "resign"))
    ok(dan.post("reports/", game=resigned["id"], message=1, reason="Rude"), 201)

    ended = {
        name: finish([kim, lee], seat_all([kim, lee], bots=["hard"], max_rounds=2, rules=rules))
        for name, rules in RULE_SETS.items()
    }
    ended["time-limit"] = seat_all([kim, lee], time_limit_seconds=2)
    time.sleep(2.5)
    work()
    records = {f"record-{name}": ok(kim.ask(game, "record")) for name, game in ended.items()}
    records["record"] = ok(ana.ask(finished, "record"))

    finished_cup = cup_after(2, name="Spring Cup", stages=2)
    running_cup = cup_after(1, name="Autumn Cup ♣", stages=3, visibility="private")
    assert (finished_cup["status"], running_cup["stage"]) == ("finished", 2)
    ok(ivy.post("me/away/", until=(datetime.now(UTC) + timedelta(days=5)).isoformat()))

    webhook = ok(ben.post("me/webhooks/", url=f"{RECEIVER}/ben"), 201)
    ok(cat.post("me/webhooks/", url=f"{RECEIVER}/cat", format="slack", events=["game_over"]), 201)
    named = ok(cat.post("me/tokens/", name="script", days=3650), 201)["token"]
    scoped = ok(cat.post("me/tokens/", name="reader", days=3650, scopes=["read"]), 201)["token"]
    point = ec.generate_private_key(ec.SECP256R1()).public_key()
    point = point.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    keys = {"p256dh": b64urlencode(point), "auth": b64urlencode(os.urandom(16))}
    script = Player(local_client(named), "cat", named)
    ok(script.post("me/push/", endpoint=f"{RECEIVER}/push", keys=keys, name="Phone"), 201)

    live = seat_all([ana, ben], bots=["easy"], rules={"target_score": 60})
    body = ben.view(live)["you"]["legal_moves"][0]
    entries = ok(ben.act(live, "moves", "first-move", **body), 201)["entries"]
    work()
    chat = "Good luck, everyone ♠"
    ok(ben.act(live, "chat", text=chat), 201)
    waiting = ana.create(invite=["cat"])

    club = ok(joy.post("clubs/", name="Sunday Table"), 201)
    guest = {"json": {"display_name": "Бабушка"}, "headers": {"Accept-Language": "ru"}}
    guest_token = ok(local_client().post("guests/", **guest), 201)["token"]
    for member in (Player(local_client(guest_token), "", guest_token), lee):
        ok(member.post(f"clubs/{club['id']}/join/", invite_code=club["invite_code"]))
    ok(joy.post(f"clubs/{club['id']}/posts/", text="We play at six"), 201)
    finish([joy, lee], seat_all([joy, lee], club=club["id"], max_rounds=1))
    planned = seat_all([joy, lee])
    plan = {"round": 1, "cards": joy.view(planned)["you"]["hand"]}
    ok(joy.http.put(f"games/{planned['id']}/plan/", json=plan))
    reviewed(lee, ended["house"])

    rights.appoint(ids["mod"], "Keeps order")
    moderator = User.objects.get(username="mod")
    TOTPDevice.objects.create(user=moderator, name="default")
    moderation.warn(moderator, ids["dan"], "Be patient")
    moderation.mute(moderator, ids["eve"], datetime(2999, 1, 1, tzinfo=UTC), "Rude")
    ok(eve.post("me/appeal/", text="It was a joke"), 201)
    moderation.suspend(moderator, ids["finn"], None, "Spam")

    read = {
        "ben": ["me/webhooks/"],
        "cat": ["me/", "me/webhooks/", "me/push/", "me/push/key/", "users/cat/ratings/"],
        "dan": ["me/", "me/notices/", "users/robot/"],
        "eve": ["me/", "me/appeal/"],
        "hal": [cups.path(finished_cup), cups.path(running_cup), "users/hal/ratings/"],
        "joy": [f"clubs/{club['id']}/{part}" for part in ("", "members/", "posts/", "standings/")],
        "lee": [f"games/{ended['house']['id']}/review/"],
        "kim": ["me/", *(f"games/{game['id']}/" for game in ended.values())],
    }
    replies = {name: {path: ok(everyone[name].get(path)) for path in read[name]} for name in read}
    for each in replies.values():
        for passing in ("limits", "away"):  # The server's settings and the date decide these.
            each.get("me/", {}).pop(passing, None)
    outages.beat()
    return records, {
        "password": PASSWORD,
        "expired_token": ana.token,
        "named_token": named,
        "read_token": scoped,
        "guest_token": guest_token,
        "planned": planned["id"],
        "games": Game.objects.count(),
        "waiting": waiting["id"],
        "live": live["id"],
        "chat": chat,
        "move": {"key": "first-move", "body": body, "entries": entries},
        "profiles": [ok(ana.get(f"users/{name}/")) for name in ("cat", "dan", "eve", "kim")],
        "muted": "eve",
        "suspended": "finn",
        "shared": shared,
        "webhook_secret": webhook["secret"],
        "running_tournament": running_cup["id"],
        "replies": replies,
    }


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    records, facts = stock()
    for name, record in records.items():
        Path(sys.argv[1], f"{name}.json").write_text(json.dumps(record) + "\n")
    Path(sys.argv[1], "facts.json").write_text(json.dumps(facts, indent=2) + "\n")
