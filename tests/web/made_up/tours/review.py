"""A game's review, the same deal again, and a hint."""

from tests.web.tables import bot_table, thrown_away


def tour_review(reader, stage):
    host, guest = stage.player(), stage.player()
    game = thrown_away(host, guest)
    reader.become(guest).go(f"games/{game['id']}/replay").check()
    reader.link("Review").click()
    reader.sees("It was better to play", ".findings").check()
    reader.button("Show this move").first.click()
    reader.sees("Mistake", ".verdict").check()


def tour_hint(reader, stage):
    host = stage.player()
    game = bot_table(host)
    reader.become(host).sit(game).awaits_turn()
    reader.button("Hint").click()
    reader.sees("Hint: play", ".ticker").check()
    reader.go(f"games/{game['id']}/review").sees("once it is over").check()
