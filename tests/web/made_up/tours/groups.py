"""Clubs and tournaments, for those who run them and those who play."""

from tests.clubs import steps as clubs
from tests.support.players import ok, seat_all
from tests.support.server import eventually
from tests.tournaments import steps as cups
from tests.web.made_up.reader import in_days


def tour_club(reader, stage):
    owner, member, ousted, newcomer = (stage.player() for _ in range(4))
    reader.become(owner).go("clubs").check().go("clubs/new").check()
    club = clubs.found(owner, [member, ousted], "Λέσχη", description="Κυριακή")
    ok(clubs.remove(owner, club, ousted), 204)
    ok(member.act(seat_all([owner, member], club=club["id"]), "resign"))
    seat_all([owner, member], club=club["id"])
    table = owner.create(club=club["id"])
    cups.announce(owner, name="Κύπελλο", club=club["id"])
    ok(owner.post(clubs.path(club, "posts"), text="Νέα"), 201)
    page = f"clubs/{club['id']}"
    for route in ("", "clubs", f"games/{table['id']}", f"{page}/change", page):
        reader.go(route).check()
    reader.check_dialogs("Make an announcement", "Replace the link")
    reader.check_dialogs("Leave the club", "Delete the club")
    reader.go(f"{page}/members").check().check_dialogs(f"Manage: {member.name}")
    reader.become(newcomer).go(f"{page}?invite_code={club['invite_code']}").check()
    reader.become(ousted).go("notices").check()


def tour_tournament(reader, stage):
    organiser, *others = (stage.player() for _ in range(3))
    entrants = [organiser, *others]
    terms = {"stages": 2, "table_size": 2, "starts_at": in_days(3)}
    cup = cups.announce(organiser, entrants, "Κύπελλο", **terms)
    page = f"tournaments/{cup['id']}"
    reader.become(organiser)
    for route in ("tournaments", "tournaments/new", f"{page}/change", page):
        reader.go(route).check()
    reader.check_dialogs("Start now", "Remove an entrant", "Let someone back in", "Call off")

    ok(organiser.post(cups.path(cup, "start")))
    [game] = eventually(lambda: cups.games(organiser, cup))
    correction = {"username": others[0].name, "points": 0.5, "reason": "Λάθος"}
    ok(organiser.post(cups.path(cup, "adjustments"), **correction), 201)
    reader.go("tournaments").go(page).check().check_dialogs("Correct a result")
    player = next(each for each in others if each.name in cups.names(game))
    reader.become(player).sit(game).check()
    reader.go(page).check().check_dialogs("Leave the tournament")
    ok(organiser.post(cups.path(cup, "abort")))
    reader.go("notices").check().go(page).check()
