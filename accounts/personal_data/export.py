"""The part of an export that is not about games."""

from typing import Any

from accounts.models import User
from accounts.personal_data import registry
from accounts.profile import services as profile


def account_data(user: User) -> dict[str, Any]:
    """What is held about a user, less games, secrets, and who blocked or moderated them."""
    suspension = {
        "since": user.suspended_at,
        "until": user.suspended_until,
        "reason": user.suspension_reason,
    }
    return profile.describe(user) | {
        "last_login_at": user.last_login,
        "suspension": suspension if user.suspended else None,
        "groups": sorted(user.groups.values_list("name", flat=True)),
        **registry.export(user),
    }
