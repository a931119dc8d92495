from games.tournaments.chores import attend_due
from tests.support.clock import work
from tests.support.players import ok


def path(cup, route=""):
    return f"tournaments/{cup['id']}/{route}".rstrip("/") + "/"


def announce(organiser, entrants=(), name="Cup", **body):
    cup = ok(organiser.post("tournaments/", name=name, **body), 201)
    for entrant in entrants:
        ok(entrant.post(path(cup, "join"), invite_code=cup["invite_code"]))
    return cup


def started(organiser, entrants, **body):
    return ok(organiser.post(path(announce(organiser, entrants, **body), "start")))


def read(player, cup):
    return ok(player.get(path(cup)))


def games(player, cup, **query):
    return ok(player.get(path(cup, "games"), limit=100, **query))["results"]


def names(game):
    return [seat["username"] for seat in game["seats"]]


def column(cup, field):
    return {line["username"]: line[field] for line in cup["standings"]}


def run_worker():
    while work() or attend_due():
        pass


def time_up(clock):
    """The time limit ends every running game, and the worker goes on to the next stage."""
    clock.advance(days=7)
    run_worker()
