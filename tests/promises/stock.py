"""Fills an empty database as a club would, and prints what a later release is to find in it.

At a release, with the clock set years back so that tokens and deadlines have run out on any day:

    faketime 2024-10-16 python -m tests.promises.stock tests/fixtures/VERSION

Then dump the database into that folder, as sqlite.sql or as postgres.sql. Both dumps must come from
one run: `import_sqlite` copies the first into Postgres.
"""

import json
import os
import sys
from datetime import UTC, datetime
from pathlib import Path

import django


def stock():
    from django.core.management import call_command

    from accounts.models import User
    from games.moderation.services import players as moderation
    from games.moderation.services import rights
    from games.play import outages
    from tests.support.clock import work
    from tests.support.players import PASSWORD, Player, local_client, ok, play_out, seat_all

    call_command("migrate", verbosity=0)
    names = ("ana", "ben", "cat", "dan", "eve", "finn", "gus", "mod")
    ana, ben, cat, dan, eve, finn, gus, _ = [Player.register(local_client(), n) for n in names]
    ids = dict(User.objects.values_list("username", "id"))
    User.objects.filter(username="cat").update(email="cat@example.org", email_confirmed=True)

    finished = play_out([ana, ben], seat_all([ana, ben], rules={"target_score": 30}))
    live = seat_all([ana, ben], bots=["easy"], rules={"target_score": 60})
    body = ben.view(live)["you"]["legal_moves"][0]
    entries = ok(ben.act(live, "moves", "first-move", **body), 201)["entries"]
    work()
    outages.beat()
    chat = "Good luck, everyone ♠"
    ok(ben.act(live, "chat", text=chat), 201)
    waiting = ana.create(invite=["cat"])

    for table in ([cat, dan], [dan, eve, cat], [gus, cat]):
        rated = play_out(table, seat_all(table, rated=True, rules={"target_score": 20}))
    ok(gus.act(rated, "chat", text="Bye"), 201)
    ok(gus.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    resigned = seat_all([dan, eve], rated=True)
    ok(finn.post("me/blocks/", username="dan"), 201)
    ok(eve.act(resigned, "chat", text="You are too slow"), 201)
    ok(eve.act(resigned, "resign"))
    ok(dan.post("reports/", game=resigned["id"], message=1, reason="Rude"), 201)
    named = ok(cat.post("me/tokens/", name="script", days=3650), 201)["token"]

    rights.appoint(ids["mod"], "Keeps order")
    moderator = User.objects.get(username="mod")
    moderation.mute(moderator, ids["eve"], datetime(2999, 1, 1, tzinfo=UTC), "Rude")
    moderation.suspend(moderator, ids["finn"], None, "Spam")

    return ok(ana.ask(finished, "record")), {
        "password": PASSWORD,
        "expired_token": ana.token,
        "named_token": named,
        "games": 7,
        "waiting": waiting["id"],
        "live": live["id"],
        "chat": chat,
        "move": {"key": "first-move", "body": body, "entries": entries},
        "profiles": [ok(ana.get(f"users/{name}/")) for name in ("cat", "dan", "eve")],
        "muted": "eve",
        "suspended": "finn",
    }


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    record, facts = stock()
    Path(sys.argv[1], "record.json").write_text(json.dumps(record) + "\n")
    Path(sys.argv[1], "facts.json").write_text(json.dumps(facts, indent=2) + "\n")
