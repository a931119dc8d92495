"""A table, from its form to its replay."""

from games.engine.rules import PRESETS
from tests.support.decks import QUICK, stacked, win_quickly
from tests.support.players import ok, seat_all
from tests.web.made_up.reader import in_days
from tests.web.tables import family_table, timed_out_then_excused


def tour_waiting_room(reader, stage):
    host, invited, other = (stage.player() for _ in range(3))
    ok(invited.post("me/away/", until=in_days(3)))
    reader.become(host).go("new").unfold().check()
    terms = {"rules": PRESETS["family"]._asdict(), "max_rounds": 3, "time_limit_seconds": 604800}
    game = host.create(players=5, invite=[invited.name], bots=["medium"], **terms)
    other.join(game, invite_code=game["invite_code"])
    reader.go(f"games/{game['id']}").check()
    reader.check_dialogs("Start now", "Close the table", f"Remove {other.name}")
    reader.become(invited).go(f"games/{game['id']}").sees("Take a seat").check()


def tour_playing(reader, stage):
    host, guest = stage.player(), stage.player()
    deal = stacked("2S 7S 3D 4D 5D 6D 7D | 3S 4S 5S 8S 4H 6H 7H", "9S", "KS QS")
    game = seat_all([host, guest], decks=[deal], time_limit_seconds=604800)
    ok(host.act(game, "chat", text="Καλή τύχη"), 201)
    reader.become(guest).sit(game).sees("Καλή τύχη")
    reader.card("4H").press("Enter")
    reader.sees("does not fit", "#toasts").press("Table menu").check()
    reader.page.keyboard.press("Escape")
    reader.card("8S").press("Enter")
    reader.check_dialog()
    reader.check_dialogs("Rules", "Players", "Share", "Resign", f"Report message from {host.name}")
    reader.press("Plan").press("Leave out").check()
    reader.page.locator("dialog [data-key='8S']").dispatch_event("click")
    reader.check_dialog()
    guest.move(game, "play", "3S")
    reader.sees("Let the server play these in order?").check().press("Plan it")
    reader.sees("Your plan is set").check()
    host.move(game, "play", "2S")
    reader.sees("a card that it lacks").check()


def tour_crowded_table(reader, stage):
    players = [stage.player() for _ in range(3)]
    rules = {"hand_size": 5, "scoring": "lowest_wins"}
    game = seat_all(players, bots=["easy", "medium", "hard", "medium", "easy"], rules=rules)
    ok(players[1].post("me/away/", until=in_days(3)))
    ok(players[2].act(game, "resign"))
    ok(players[0].act(game, "autoplay", mode="forced"))
    reader.become(players[0]).sit(game).check().check_dialogs("Players")
    reader.become(stage.player()).sit(game).check()


def tour_moves_that_are_forced(reader, stage):
    host, guest = stage.player(), stage.player()
    game = family_table(host, guest)
    guest.move(game, "play", "2S")
    reader.become(host).sit(game).sees("Play a Two").check()
    host.move(game, "draw")
    reader.sees("Autoplay moves when").check()
    game = timed_out_then_excused(stage.backstage, host, guest)
    reader.become(guest).sit(game).sees("excused").check()


def tour_results(reader, stage):
    players = host, guest = stage.player(), stage.player()
    game = seat_all(players, decks=[QUICK], rules={"target_score": 1})
    reader.become(host).sit(game)
    win_quickly(players, game)
    reader.check_dialog()
    reader.sees("Save the record").check()
    link = ok(host.act(game, "share"), 201)["url"]
    reader.check_dialogs("Share")
    ok(guest.act(game, "rematch"), 201)
    reader.go(f"games/{game['id']}/replay").check().press("Next round").check()
    reader.sit(game).check()
    rated = seat_all(players, rated=True)
    ok(host.act(rated, "resign"))
    reader.sit(rated).check()
    reader.become(None).go(f"{link.partition('#/')[2]}?step=11").check()
