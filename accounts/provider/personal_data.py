"""The entry in `accounts.personal_data.registry` for identities at the provider."""

from typing import Any

from accounts.models import ProviderIdentity, User
from accounts.personal_data.registry import register
from accounts.provider import identities


def _exported(user: User) -> list[Any]:
    return list(user.identities.order_by("id").values("issuer", "subject", "linked_at", "lapsed"))


register(ProviderIdentity, erase=identities.erase, export={"identities": _exported})
