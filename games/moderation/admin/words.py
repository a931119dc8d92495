"""Cards, rules and audit entries as a moderator reads them. Markup comes only from format_html."""

import re
from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import urlencode

from django.contrib.auth.models import Group
from django.urls import NoReverseMatch, reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.timesince import timesince

from accounts.models import AuditEntry, User
from games.engine.cards import CARDS, SYMBOLS
from games.engine.rules import Draw, Eights, Penalty, Rules, Scoring
from games.models import Report

ACTIONS = {
    "abort_game": "Aborted a game",
    "forfeit_seat": "Forfeited a seat",
    "see_hidden_cards": "Looked at hidden cards",
    "hide_message": "Hid a message",
    "unhide_message": "Showed a message again",
    "mute": "Muted",
    "lift_mute": "Lifted a mute",
    "suspend": "Suspended",
    "lift_suspension": "Lifted a suspension",
    "resolve_report": "Resolved a report",
    "dismiss_report": "Dismissed a report",
    "reset_link": "Made a reset link",
    "invite": "Invited someone",
    "withdraw_invitation": "Withdrew an invitation",
    "admit": "Admitted by invitation",
    "grant": "Granted a right",
    "revoke": "Revoked a right",
    "add_group": "Added a group",
    "warn": "Warned",
    "rename": "Took a name away",
    "void_game": "Voided a game",
    "delete_account": "Deleted an account",
    "grant_appeal": "Granted an appeal",
    "refuse_appeal": "Refused an appeal",
    "enrol_second_factor": "Set up a second factor",
    "remove_second_factor": "Removed a second factor",
    "rename_tournament": "Renamed a tournament",
    "erase_words_of_tournament": "Erased a tournament's words",
    "rename_club": "Renamed a club",
    "erase_description_of_club": "Erased a club's description",
    "close_club": "Closed a club",
    "edit_text": "Edited the banner or a page",
    "hide_post": "Hid a post",
    "unhide_post": "Showed a post again",
    "abort_tournament": "Called a tournament off",
}
ENDINGS = {
    "target_score": "the target score was reached",
    "forfeit": "seats were forfeited",
    "round_limit": "the last round was played",
    "time_limit": "its time ran out",
    "host_left": "the host left",
    "expired": "the table did not fill in time",
    "moderator": "a moderator aborted it",
}
_EIGHTS = {
    Eights.ONLY_IF_MATCHING: "an Eight must match",
    Eights.SUIT_IF_MATCHING: "an Eight names a suit if it matches",
    Eights.ANYTIME: "an Eight always names a suit",
}
_DRAWS = {
    Draw.UNTIL_PLAYABLE: "draw until playable",
    Draw.ONCE_AND_PASS: "draw once and pass",
    Draw.ONCE_AND_PLAY: "draw once, then play that card or pass",
}
_PENALTIES = {
    Penalty.TAKE_AND_PLAY: "Twos draw two",
    Penalty.TAKE_AND_MISS: "Twos draw two and skip",
    Penalty.STACK: "Twos stack",
}
_PAGES = {
    "game": "games_game",
    "report": "games_report",
    "appeal": "accounts_appeal",
    "tournament": "tournaments_tournament",
    "post": "posts_post",
    "club": "clubs_club",
}


def cards(names: Iterable[str]) -> str:
    faces = [(card.suit, card.rank, SYMBOLS[card.suit]) for card in map(CARDS.__getitem__, names)]
    return format_html_join(" ", '<span class="card {}">{}<i>{}</i></span>', faces)


def duration(length: timedelta) -> str:
    if length < timedelta(minutes=2):
        return f"{length.total_seconds():.0f} seconds"
    start = timezone.now()
    return timesince(start, start + length)


def rules(chosen: Rules) -> str:
    specials = {
        _PENALTIES[chosen.penalty]: chosen.draw_two,
        f"{chosen.skip_rank} skips": chosen.skip,
        f"{chosen.reverse_rank} reverses": chosen.reverse,
        "the discards are reshuffled": chosen.reshuffle,
        "the lowest score wins": chosen.scoring == Scoring.LOWEST_WINS,
    }
    on = [words for words, used in specials.items() if used]
    return "; ".join(
        [
            f"To {chosen.target_score}",
            f"{chosen.hand_size} cards each",
            *on,
            _EIGHTS[chosen.eights],
            _DRAWS[chosen.draw],
        ]
    )


class AuditLine(NamedTuple):
    entry: AuditEntry
    action: str
    subject: str
    player: User | None = None


def audit_lines(entries: Iterable[AuditEntry]) -> list[AuditLine]:
    groups = {str(pk): name for pk, name in Group.objects.values_list("pk", "name")}
    entries = list(entries)
    closed = [
        found[1] for each in entries if (found := re.fullmatch(r"report:(\d+)", each.subject))
    ]
    reports = Report.objects.filter(pk__in=closed).select_related("player")
    reported = {f"report:{report.pk}": report.player for report in reports}
    return [
        AuditLine(
            entry,
            ACTIONS.get(entry.action, entry.action),
            _subject(entry.subject, groups),
            entry.user or reported.get(entry.subject),
        )
        for entry in entries
    ]


def subject_link(subject: str) -> str:
    """A report's `subject`, as HTML."""
    return _subject(subject, {})


def _subject(subject: str, groups: dict[str, str]) -> str:
    """An audit entry's subject, which is tags such as `game:<id> seat:2`, as HTML."""
    tags = dict(tag.partition(":")[::2] for tag in subject.split())
    return format_html_join(", ", "{}", [(_tag(kind, tags, groups),) for kind in tags])


def _tag(kind: str, tags: dict[str, str], groups: dict[str, str]) -> str:
    value = tags[kind]
    if kind == "message":
        query = urlencode({"game": tags.get("game", ""), "around": value})
        url = f"{reverse('admin:games_chatmessage_changelist')}?{query}"
        return format_html('<a href="{}">message {}</a>', url, value)
    if kind == "until":
        when = value.replace("T", " ").replace("Z", " UTC")
        return "for good" if value == "never" else f"until {when}"
    if kind == "group":  # No link, since only administrators may open a group.
        return f"group {groups.get(value, value)}"
    if kind not in _PAGES:
        return f"{kind} {value}"
    try:
        url = reverse(f"admin:{_PAGES[kind]}_change", args=[value])
    except NoReverseMatch:
        return f"{kind} {value}"
    return format_html('<a href="{}">{} {}</a>', url, kind, value[:8])
