"""Cards, rules and audit entries as a moderator reads them. Markup comes only from format_html."""

from collections.abc import Iterable
from typing import NamedTuple

from django.contrib.auth.models import Group
from django.urls import NoReverseMatch, reverse
from django.utils.html import format_html, format_html_join

from accounts.models import AuditEntry
from games.engine.cards import CARDS, SYMBOLS
from games.engine.rules import Draw, Eights, Rules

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
    "grant": "Granted a right",
    "revoke": "Revoked a right",
    "add_group": "Added a group",
}
ENDINGS = {
    "target_score": "the target score was reached",
    "forfeit": "seats were forfeited",
    "round_limit": "the last round was played",
    "host_left": "the host left",
    "expired": "the table did not fill in time",
    "moderator": "a moderator aborted it",
}
_EIGHTS = {
    Eights.ONLY_IF_MATCHING: "an Eight must match",
    Eights.SUIT_IF_MATCHING: "an Eight names a suit if it matches",
    Eights.ANYTIME: "an Eight always names a suit",
}
_DRAWS = {Draw.UNTIL_PLAYABLE: "draw until playable", Draw.ONCE_AND_PASS: "draw once and pass"}
_PAGES = {"game": "games_game", "report": "games_report"}


def cards(names: Iterable[str]) -> str:
    faces = [(card.suit, card.rank, SYMBOLS[card.suit]) for card in map(CARDS.__getitem__, names)]
    return format_html_join(" ", '<span class="card {}">{}<i>{}</i></span>', faces)


def rules(chosen: Rules) -> str:
    specials = {
        "Twos draw two": chosen.draw_two,
        "Queens skip": chosen.skip,
        "Aces reverse": chosen.reverse,
    }
    on = [words for words, used in specials.items() if used]
    return "; ".join(
        [f"To {chosen.target_score}", *on, _EIGHTS[chosen.eights], _DRAWS[chosen.draw]]
    )


class AuditLine(NamedTuple):
    entry: AuditEntry
    action: str
    subject: str


def audit_lines(entries: Iterable[AuditEntry]) -> list[AuditLine]:
    groups = {str(pk): name for pk, name in Group.objects.values_list("pk", "name")}
    return [
        AuditLine(
            entry,
            ACTIONS.get(entry.action, entry.action),
            format_html_join(", ", "{}", [(_tag(tag, groups),) for tag in entry.subject.split()]),
        )
        for entry in entries
    ]


def _tag(tag: str, groups: dict[str, str]) -> str:
    """A subject is tags such as `game:<id> seat:2`."""
    kind, _, value = tag.partition(":")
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
        return tag
    return format_html('<a href="{}">{} {}</a>', url, kind, value[:8])
