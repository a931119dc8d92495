"""Whether settling a case of thousands of messages holds up other players' moves."""

import asyncio
import random
import tempfile
from contextlib import closing
from time import perf_counter

import httpx
import orjson

from tests.benchmarks.load import in_parallel
from tests.benchmarks.ours import Account
from tests.benchmarks.report import note, percentile, ratio, require, spread, table, under
from tests.benchmarks.wire import Connection
from tests.support.players import PASSWORD, ok, seat_all
from tests.support.server import Site

MESSAGES, GAMES, TABLES = 5000, 10, 4
_THINK_SECONDS = 0.02
_FLOOD = """
from django.utils import timezone
from accounts.models import User
from games.models import ChatMessage, Game
spammers = User.objects.filter(username__startswith="spammer").order_by("id")
for game in Game.objects.filter(seats__user__in=spammers).order_by("created_at"):
    said = dict(game=game, author=game.seats.get(number=0).user, seat=0, at=timezone.now())
    ChatMessage.objects.bulk_create(
        ChatMessage(number=number + 1, text="spam " * 40, **said) for number in range({each})
    )
    Game.objects.filter(pk=game.pk).update(chat_count={each})
print(*spammers.values_list("id", flat=True))
"""


async def case(options):
    """other players' moves while a case of 5,000 messages is settled, on both databases"""
    rows = []
    for name, postgres in (("Postgres", None), ("SQLite", "")):
        note(f"A case on {name}.")
        with (
            tempfile.TemporaryDirectory(prefix="eights-bench-") as folder,
            Site(folder, postgres, empty=True) as site,
        ):
            usual, beside, took = await _measure(site, options)
        p99s = [[percentile(run, 99) * 1000 for run in runs] for runs in (usual, beside)]
        slowest = [[max(run) * 1000 for run in runs] for runs in (usual, beside)]
        times = ratio(p99s[1], p99s[0])
        rows += [
            [f"{name}: a move, p99, ms", *map(spread, p99s), times, under(times, 10)],
            [f"{name}: the slowest, ms", *map(spread, slowest), ratio(slowest[1], slowest[0])],
            [f"{name}: until all are hidden, s", "", spread(took)],
        ]
    table(
        "Moves during a case",
        f"{MESSAGES:,} messages in {GAMES} running games; {options.runs} runs; no refusal.",
        ["Measure", "Usual", "During the case", "Ratio", "Target"],
        rows,
    )


async def _measure(site, options):
    """Each run's times of moves without a case and beside one, and how long each case took."""
    server = site.serve()
    reporter = server.player("reporter")
    first_games = [_spam(server, reporter, run) for run in range(options.runs + 1)]
    seeded = site.manage("shell", "--no-imports", "-c", _FLOOD.format(each=MESSAGES // GAMES))
    pairs = [[_account(server.player()) for _ in range(2)] for _ in range(TABLES)]
    usual, beside, took = [], [], []
    with _moderator(server) as admin:
        for user_id, game in zip(seeded.stdout.split(), first_games, strict=True):
            began = perf_counter()
            beside.append(
                await moves_beside(server, pairs, _settle(admin, user_id, reporter, game))
            )
            took.append(perf_counter() - began)
            usual.append(await moves_beside(server, pairs, asyncio.sleep(options.seconds)))
    return usual[1:], beside[1:], took[1:]


def _spam(server, reporter, run):
    """Gives a new spammer games and a report. The first game will have the oldest message."""
    spammer = server.player(f"spammer{run}")
    games = [seat_all([spammer, reporter]) for _ in range(GAMES)]
    ok(reporter.post("reports/", reason="Spam", username=spammer.name), 201)
    return games[0]


def _account(player):
    return Account(0, player.name, player.token)


def _moderator(server):
    server.site.manage("make_moderator", server.player("moderator").name)
    admin = httpx.Client(base_url=f"{server.url}/admin/", timeout=60, verify=False)
    admin.get("login/")
    _send(admin, "login/", username="moderator", password=PASSWORD)
    return closing(admin)


def _send(admin, path, **form):
    sent = admin.post(path, data=form | {"csrfmiddlewaretoken": admin.cookies["csrftoken"]})
    require(sent.status_code == 302, f"The admin's {path} gave {sent.status_code}.")


async def _settle(admin, user_id, reader, first_game):
    """Mutes, renames and hides all, and waits until the oldest message is hidden."""
    verdict = {"sanction": "mute", "until": "24", "rename": "on", "hide_all": "on"}
    path = f"games/report/case/{user_id}/"
    await asyncio.to_thread(_send, admin, path, status="resolved", reason="Spam", **verdict)
    async with asyncio.timeout(120):
        while not await asyncio.to_thread(_first_is_hidden, reader, first_game):
            await asyncio.sleep(0.2)


def _first_is_hidden(reader, game):
    return ok(reader.ask(game, "chat", limit=1))["results"][0]["hidden"]


async def moves_beside(server, pairs, meanwhile):
    """The seconds that each move took, of those begun until `meanwhile` was done."""
    times, done = [], asyncio.Event()

    async def wait():
        await meanwhile
        done.set()

    await in_parallel([wait(), *(_play(server.port, pair, times, done) for pair in pairs)])
    return times


async def _play(port, pair, times, done):
    connection, view = await Connection().open(port), None
    while not done.is_set():
        if not view or view["status"] != "active":
            view = await connection.json(pair[0].post("games/", players=2), 201)
            view = await connection.json(pair[1].post(f"games/{view['id']}/join/"))
        player, path = pair[view["round"]["turn"]], f"games/{view['id']}/"
        move = random.choice((await connection.json(player.get(path)))["you"]["legal_moves"])
        request = player.post(
            f"{path}moves/", **{key: value for key, value in move.items() if value}
        )
        began = perf_counter()
        reply = await connection.fetch(request, 201)
        times.append(perf_counter() - began)
        view = orjson.loads(reply)["game"]
        await asyncio.sleep(_THINK_SECONDS)
    connection.close()
