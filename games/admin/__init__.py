"""The admin. Django gives it the login and the frame. Its pages only read, and its forms call
`games.services.moderation`."""

from games.admin import audit, chat, games, groups, reports, site, users

__all__ = ["audit", "chat", "games", "groups", "reports", "site", "users"]
