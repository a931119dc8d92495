"""What an organiser does: announcing a tournament, changing it, starting it and calling it off."""

import unicodedata
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import players
from accounts.models import User
from config import clock
from config.api.problems import Problem, invalid
from config.db.locks import lock_rows
from config.db.sql import fetch
from games.lobby import hosting
from games.models import Status, Visibility
from games.play.writing import once, until_settled
from games.store import clubs, receipts
from games.store.receipts import Done, Key
from games.tournaments import entering, messages, selectors, stages, terms
from games.tournaments.models import Tournament, TournamentEnd

PATIENCE = timedelta(days=30)  # With a tournament that has no time to start at.
LONGEST_NOTICE = timedelta(days=365)
OPEN_TO_CHANGE = ("name", "description", "late_entry", "pause_seconds")  # Once it has started.
_TURNS_TEXT_ROUND = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def tidy_name(text: str) -> str:
    """A name on one line. Raises ValueError if it could not be read, or could disguise itself."""
    name = " ".join(text.split())
    kinds = {unicodedata.category(letter) for letter in name}
    if not any(kind[0] in "LNS" for kind in kinds):
        raise ValueError(_("Give it a name with a letter, a digit or a symbol."))
    if kinds & {"Cc", "Cs"} or any(unicodedata.bidirectional(c) in _TURNS_TEXT_ROUND for c in name):
        raise ValueError(_("Leave control characters out of the name."))
    return name


def create(
    organiser_id: int,
    key: Key | None = None,
    *,
    game: terms.Terms | None = None,
    club: UUID | None = None,
    **fields: Any,
) -> Tournament:
    """Announces a tournament. `fields` are its columns, and `game` what differs from the usual."""

    def write() -> Done:
        tournament = Tournament(
            id=uuid4(),
            organiser_id=organiser_id,
            club_id=club,
            game=terms.changed(terms.USUAL_GAME, game or {}),
            created_at=clock.now(),
            **fields,
        )
        hosting.check(terms.plan(tournament), "game.")
        _schedule(tournament, tournament.starts_at)
        _set_code(tournament)
        require_unmuted(players.lock_active(organiser_id))
        if club:
            clubs.joined(club, organiser_id)
        own = Tournament.objects.filter(organiser=organiser_id)
        entering.require_under_quota(own, _organises_too_many)
        tournament.save(force_insert=True)
        return Done(tournament.pk)

    return selectors.stored(once(key, write).game_id)


@transaction.atomic
def edit(tournament_id: UUID, user_id: int, **wanted: Any) -> None:
    """Changes the fields that differ from `wanted`. Before the start, entrants are told."""
    organiser = players.lock_active(user_id)
    selectors.organised(tournament_id, user_id)
    lock_rows(Tournament, [tournament_id])
    tournament = selectors.stored(tournament_id)
    before = tournament.game = terms.of(tournament)
    wanted["game"] = terms.changed(before, wanted.get("game", {}))
    changes = {name: new for name, new in wanted.items() if new != getattr(tournament, name)}
    if changes.get("name") or changes.get("description"):
        require_unmuted(organiser)
    waiting = tournament.status == Status.WAITING
    if not waiting and (fixed := [name for name in changes if name not in OPEN_TO_CHANGE]):
        detail = _("`{field}` can be changed only before the start.").format(field=fixed[0])
        raise Problem("tournament_not_waiting", detail)
    for name, value in changes.items():
        setattr(tournament, name, value)
    if waiting and changes:
        _check_changes(tournament, before, changes)
    elif tournament.status == Status.ACTIVE and "pause_seconds" in changes:
        tournament.due_at = clock.now()
    tournament.save()


def _check_changes(tournament: Tournament, before: terms.Terms, changes: dict[str, Any]) -> None:
    """Checks a waiting tournament's new terms, sets what follows from them, and tells entrants."""
    hosting.check(terms.plan(tournament), "game.")
    if "visibility" in changes and tournament.club:
        raise invalid("visibility", _("A club's tournament stays private."))
    if "starts_at" in changes:
        _schedule(tournament, tournament.starts_at)
    _set_code(tournament)
    others = set(selectors.playing(tournament.pk)) - {tournament.organiser_id}
    # Those who were removed count too, since they can be let back in unasked.
    entered = tournament.entrants.exclude(user=tournament.organiser_id)
    if tournament.game["rated"] and entered.exists():
        if not before["rated"]:
            raise invalid("game.rated", _("Others have entered it as unrated, so it must stay so."))
        for name in ("turn_seconds", "time_limit_seconds"):
            if tournament.game[name] < before[name]:
                refusal = ngettext(
                    "It is rated and others have entered, so keep {count} second or more.",
                    "It is rated and others have entered, so keep {count} seconds or more.",
                    before[name],
                )
                raise invalid(f"game.{name}", refusal.format(count=before[name]))
    messages.tell("tournament_changed", tournament, others, fields=sorted(changes))


def _schedule(tournament: Tournament, starts_at: datetime | None) -> None:
    now = clock.now()
    if starts_at and not now < starts_at <= now + LONGEST_NOTICE:
        raise invalid("starts_at", _("Give a time in the coming year, or leave it out."))
    tournament.due_at = starts_at or now + PATIENCE


def _set_code(tournament: Tournament) -> None:
    private = tournament.visibility == Visibility.PRIVATE and not tournament.club
    tournament.invite_code = (tournament.invite_code or hosting.new_code()) if private else ""


def require_unmuted(organiser: User) -> None:
    if organiser.muted:
        raise Problem("muted", _("You cannot write anything for a tournament while you are muted."))


def start(tournament_id: UUID, user_id: int, key: Key | None = None) -> None:
    def attempt() -> None:
        selectors.organised(tournament_id, user_id)
        if receipts.find(key):
            return
        reading = stages.read(tournament_id)
        entering.require_waiting(reading.tournament)
        if len(reading.players) < 2:
            raise Problem("too_few_entrants", _("A tournament needs two entrants who can play."))
        stages.begin_stage(
            reading, lambda: key and fetch(*receipts.insert(key, Done(tournament_id)))
        )

    until_settled(attempt)


def call_off(tournament_id: UUID, user_id: int) -> None:
    """Ends a tournament, so that no further stage is paired. A repeat changes nothing."""

    def attempt() -> None:
        selectors.organised(tournament_id, user_id)
        reading = stages.read(tournament_id)
        if reading.tournament.end_reason != TournamentEnd.ORGANISER:
            entering.require_open(reading.tournament)
            with stages.unchanged(reading):
                stages.end(reading, TournamentEnd.ORGANISER)

    until_settled(attempt)


def _organises_too_many(most: int) -> str:
    return ngettext(
        "You organise {count} open tournament. Call one off first.",
        "You organise {count} open tournaments. Call one off first.",
        most,
    ).format(count=most)
