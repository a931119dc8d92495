"""The commands and the rules, in words."""

from collections.abc import Iterator, Sequence

from rich.padding import Padding
from rich.table import Table

from games.terminal.api import Json
from games.terminal.felt import round_limit
from games.terminal.house_rules import RANKS, differences, lowest_wins
from games.terminal.words import count, duration, moment

Rows = Sequence[tuple[str, str]]

ANYWHERE: Rows = (
    ("bots", 'Play three bots now. Or choose: "bots 1", "bots easy hard".'),
    ("match", 'Take a seat at an open table, or open one: "match players=4 rated".'),
    ("new", 'Open a table. It asks you how; "help new" has the short way.'),
    ("lobby, live", "List the tables that anyone may join; the games to watch."),
    ("history", "List your latest finished games."),
    ("open GAME", "Look at a game: its number in a list, its id or a link."),
    ("join GAME", "Take a seat, or accept an invitation."),
    ("decline GAME", "Turn an invitation down."),
    ("next", "Go to the most urgent game that waits on you."),
    ("home", "Back to your games."),
    ("stats, leaders", 'Your figures, or "stats NAME"; the leaderboard.'),
    ("tournaments", 'List them. Then "standings N", "enter N" or "withdraw N".'),
    ("clubs, club N", 'List yours; see one and its tables. "club LINK" joins one.'),
    ("host N, call", "Open a table in that club; tell its members of your table."),
    ("away 10d", 'Stop your clocks in slow games, until then or "away off".'),
    ("autoplay on", "In your new games, let the server take turns with no choice."),
    ("timezone ZONE", "For the times in notifications, such as Europe/Lisbon."),
    ("notices", 'What the moderators told you. "appeal TEXT" answers a mute.'),
    ("block NAME", 'Never share a table or chat with them, until "unblock NAME".'),
    ("keep NAME", "As a guest, choose a username and a password."),
    ("logout, quit", "Your games go on either way."),
)
AT_A_TABLE: Rows = (
    ("9s, 10h, qd", "Play that card."),
    ("8d spades", "Play an Eight and name a suit."),
    ("draw, pass", "Or d and p. The table says which of them is allowed."),
    ("autoplay on, off", "Let the server take your turns that have no choice."),
    ("plan, plan off", 'Have your cards played in order, or in your own: "plan 5h 8s clubs".'),
    ("hint", "At a table of bots, see the best move for this round."),
    ("say TEXT", "Chat with the table."),
    ("rules, log", "This table's rules; the latest moves."),
    ("join, leave", "Take or give up a seat before the start."),
    ("invite NAME", 'As host, hold a seat. Or share what "link" shows.'),
    ("start", 'As host, fill the empty seats with bots: "start hard".'),
    ("resign, rematch", "Give up this game; play the same table again."),
    ("share, unshare", "A link to watch this game or, once it is over, to replay it."),
    ("report NAME WHY", "Tell the moderators about a player."),
    ("home, next", 'Your games; the next that waits on you. "help all" has more.'),
)
NEW_GAME: Rows = (
    ("@ben", "Invite ben."),
    ("easy, medium", "Seat a bot. Repeat it for more."),
    ("hard, expert", "The stronger bots."),
    ("players=4", "Seats in all, 2 to 8. Anyone may take the spare ones."),
    ("target=100", "The score that ends the game."),
    ("rounds=1", "End after that round at the latest."),
    ("limit=7d", "End that long after the first deal at the latest."),
    ("clock=3d", "Time for each turn, such as 90s, 10m or 12h."),
    ("private, public", "Private: only by invitation or link. Usual if you invite."),
    ("rated", "Counts for the leaderboard. No bots."),
    ("family", "5 cards, wild Eights, Twos stack, draw one, lowest score wins."),
    ("plain", "5 cards, wild Eights, and no other special card."),
    ("hand=5", "Cards for each player, 3 to 10."),
    ("twos=miss, stack, off", "A Two costs the turn, can be passed on, or is ordinary."),
    ("skip=j, skip=off", "Another rank than the Queen skips a player, or none."),
    ("reverse=k, reverse=off", "Another rank than the Ace turns play round, or none."),
    ("eights=anytime", "Any Eight may name a suit, not only one that matches."),
    ("eights=matching", "An Eight must match, like any other card."),
    ("draw=once", "A draw takes one card and ends the turn."),
    ("draw=play", "A draw takes one card, which may be played if it fits."),
    ("reshuffle", "The discards refill an empty stock."),
    ("scoring=lowest", "Everyone adds their own hand, and the lowest score wins."),
)
_EIGHTS = {
    "suit_if_matching": "Go on anything. One that matches may name the next suit.",
    "anytime": "Go on anything, and may always name the next suit.",
    "only_if_matching": "Must match, and may then name the next suit.",
}
_DRAWS = {
    "until_playable": "Takes cards until one fits. It is then still your turn.",
    "once_and_pass": "Takes one card and ends your turn.",
    "once_and_play": "Takes one card. If it fits, play it or pass.",
}
_TWOS = {
    "take_and_play": "The next player takes two cards, then plays.",
    "take_and_miss": "The next player takes two cards and misses the turn.",
    "stack": "The next player adds a Two, or takes two cards for each and misses the turn.",
}
_RESHUFFLE = "When it runs out, the discards refill it, up to ten times a round."


def rules_of(game: Json) -> Rows:
    rules, ordinary = game["rules"], "Ordinary cards."
    differing = differences(rules)
    return (
        ("Table", f"It has {differing}." if differing else "It has the standard rules."),
        ("Play", "One card of the suit to follow, or of the top card's rank."),
        ("Eights", _EIGHTS.get(rules["eights"], rules["eights"])),
        ("Twos", _TWOS.get(rules["penalty"], rules["penalty"]) if rules["draw_two"] else ordinary),
        *([(RANKS[rules["skip_rank"]], "The next player misses a turn.")] if rules["skip"] else []),
        *([(RANKS[rules["reverse_rank"]], "Play turns round.")] if rules["reverse"] else []),
        ("Draw", _DRAWS.get(rules["draw"], rules["draw"])),
        *([("Stock", _RESHUFFLE)] if rules["reshuffle"] else []),
        ("Pass", "Once no card can be drawn. If all pass, the lowest hand wins."),
        *_scoring(game),
        ("Clock", f"{duration(game['turn_seconds'])} a turn."),
        ("Forfeit", "After three timeouts without a move of your own."),
        *_limits(game),
    )


def _scoring(game: Json) -> Rows:
    target = count(game["rules"]["target_score"], "point")
    if lowest_wins(game):
        return (
            ("Score", "After each round, add your own hand: Eight 50, J Q K 10, Ace 1."),
            ("Win", f"Have the lowest score when anyone reaches {target}."),
        )
    return (
        ("Score", "Go out first to score the other hands: Eight 50, J Q K 10, Ace 1."),
        ("Win", f"Be the first to {target}."),
    )


def _limits(game: Json) -> Iterator[tuple[str, str]]:
    if rounds := round_limit(game):
        yield "Rounds", f"{rounds} at most. The best score then wins."
    if seconds := game.get("time_limit_seconds"):
        end = moment(game["ends_at"]) if game["ends_at"] else f"{duration(seconds)} after the deal"
        yield "End", f"{end} at the latest. The server then plays the round out."


def listed(rows: Rows) -> Padding:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold cyan", no_wrap=True)
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*row)
    return Padding(table, (0, 0, 0, 2), expand=False)
