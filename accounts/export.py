from typing import Any

from accounts import blocks, profile, tokens
from accounts.models import User


def account_data(user: User) -> dict[str, Any]:
    """What this app holds about a user, less secrets, and less who blocked or moderated them."""
    suspension = {
        "since": user.suspended_at,
        "until": user.suspended_until,
        "reason": user.suspension_reason,
    }
    return profile.describe(user) | {
        "last_login_at": user.last_login,
        "suspension": suspension if user.suspended else None,
        "groups": sorted(user.groups.values_list("name", flat=True)),
        "tokens": [tokens.describe(token) for token in tokens.live(user).order_by("id")],
        "blocks": [blocks.describe(block) for block in blocks.made_by(user).order_by("id")],
        # A moderator's reasons may name who complained, so they stay in the audit log.
        "moderation": list(user.audit_entries.order_by("id").values("action", "at")),
    }
