"""Tables whose cards are known."""

from datetime import UTC, datetime, timedelta

from games.engine.cards import DECK
from games.engine.rules import PRESETS
from tests.support.players import ok, seat_all


def stacked(hands, starter, stock=""):
    """The deck that deals `hands`, listed by seat, in the first round."""
    by_seat = [hand.split() for hand in hands]
    dealt = [card for cards in zip(*by_seat[1:], by_seat[0], strict=True) for card in cards]
    front = [*dealt, starter, *stock.split()]
    return front + [str(card) for card in DECK if card not in front]


def known_table(host, guest, **body):
    """The guest is to play on the 10S, with 9S, 8S and 8H playable. A draw finds 3C, then 4S."""
    hands = ["5S 6S 7S 9H 9D JC QC", "9S 8S 8H KD 4H 5C 6D"]
    return seat_all([host, guest], decks=[stacked(hands, "10S", "3C 4S 3S")], **body)


def quick_table(host, guest, **body):
    """The guest holds four Queens. After `win_quickly` they have scored 28."""
    hands = ["2C 3C 4C 5C 6C 6D 9D", "QS QH QD QC KC JC 9C"]
    return seat_all([host, guest], decks=[stacked(hands, "10S", "3H 4H")], **body)


def family_table(host, guest, **body):
    """The guest is to play on the 10S, and both hold Twos. The stock starts 3C 4C 5C 6C 7H."""
    hands = ["2H 5S 6S 9D JC", "2S 9S KD 4H 5D"]
    deck = stacked(hands, "10S", "3C 4C 5C 6C 7H")
    return seat_all([host, guest], decks=[deck], rules=PRESETS["family"]._asdict(), **body)


def win_quickly(host, guest, game):
    for card in ("QS", "QH", "QD", "QC", "KC"):
        guest.move(game, "play", card)
    host.move(game, "play", "3C")
    guest.move(game, "play", "JC")
    host.move(game, "play", "4C")
    guest.move(game, "play", "9C")


def timed_out_then_excused(backstage, host, guest):
    """The guest, who can only draw, has timed out once, gone away, and timed out again."""
    hands = ["5S 6S 7S 9S JS QS KS", "3H 4H 3D 4D 3C 4C KD"]
    deck = stacked(hands, "10S", "JH QH")
    rules = {"draw": "once_and_pass"}
    game = seat_all([host, guest], decks=[deck], rules=rules, time_limit_seconds=7 * 86400)
    backstage.time_out(guest, game)
    host.move(game, "play", "5S")
    ok(guest.post("me/away/", until=(datetime.now(UTC) + timedelta(days=2)).isoformat()))
    backstage.time_out(guest, game)
    return game


def thrown_away(host, guest):
    """The guest drew when their 9C would have gone out, and then resigned."""
    game = quick_table(host, guest)
    for card in ("QS", "QH", "QD", "QC", "KC"):
        guest.move(game, "play", card)
    host.move(game, "play", "3C")
    guest.move(game, "play", "JC")
    host.move(game, "play", "4C")
    guest.move(game, "draw")
    ok(guest.act(game, "resign"))
    return game


def bot_table(host):
    """The bot can only play its 5S. The host then has 6S and 5H to choose from."""
    hands = ["6S 5H 9H JH KH 3D 4D", "5S 3C 4C 6C 7C 9C JC"]
    return host.create(players=2, bots=["medium"], decks=[stacked(hands, "10S")])
