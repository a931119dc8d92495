"""Playing a game's deals again, against bots."""

from django.utils.translation import gettext as _

from accounts.models import User
from config.api.problems import Problem
from games.lobby import hosting
from games.play.tables import require_seat, stored
from games.play.writing import until_settled
from games.store import receipts
from games.store.receipts import Key
from games.store.table import Table


def play_again(old: Table, user: User, level: str, key: Key | None) -> Table:
    """Opens a practice table with the deals of a game that is over, whose secret is out."""
    if old.game is None:
        raise Problem("not_dealt", _("This game ended before any cards were dealt."))

    def attempt() -> Table:
        if done := receipts.find(key):
            return stored(done.game_id)
        return hosting.open_practice(user, require_seat(old, user.pk), old, level, key)

    return until_settled(attempt)
