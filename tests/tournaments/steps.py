from datetime import timedelta

from accounts.mail.queue import composers
from accounts.models import Letter, Token
from games.tournaments.chores import attend_due
from tests.support.clock import work
from tests.support.players import ok, sensible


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


def patch(player, cup, **body):
    return player.http.patch(path(cup), json=body)


def move_once(people, game):
    """Someone moves by hand, so that the game's stage counts as played."""
    work()
    by_name = {each.name: each for each in people}
    view = by_name[names(game)[0]].view(game)
    if view["status"] == "active":
        mover = by_name[names(game)[view["round"]["turn"]]]
        mover.move(game, **sensible(mover.view(game)))


def resign(player, cup):
    ok(player.act({"id": read(player, cup)["you"]["game"]}, "resign"))


def told(player):
    """The notices about tournaments that the player has, oldest first."""
    notices = ok(player.get("me/notices/"))["results"]
    return [notice["text"] for notice in reversed(notices) if notice["tournament"]]


def mails(kind):
    """What is queued of this kind, as it would be worded now, by its reader's name."""
    letters = Letter.objects.filter(kind=kind).order_by("id")
    return {each.user.username: composers[kind](each.user, each.context) for each in letters}


def run_worker():
    while work() or attend_due():
        pass


def wait(clock, **amount):
    """Time passes, in which nobody's login lapses."""
    clock.advance(**amount)
    Token.objects.update(expires_at=clock.now + timedelta(days=30))


def time_up(clock):
    """The time limit ends every running game, and the worker goes on to the next stage."""
    wait(clock, days=21)
    run_worker()
