"""The moderators' admin. Its pages only read, and its forms call `games.moderation.services`."""

from games.moderation.admin import (
    appeals,
    audit,
    chat,
    games,
    groups,
    invitations,
    reports,
    site,
    users,
)

__all__ = ["appeals", "audit", "chat", "games", "groups", "invitations", "reports", "site", "users"]
