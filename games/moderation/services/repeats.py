"""A form that is sent twice, as by a double click, acts once."""

from games.models import Receipt
from games.store import receipts


def is_first(user_id: int, path: str, sent: str) -> bool:
    """Whether this form has not been acted on before.

    Call it first in the act's transaction. A repeat waits here for that to end, and is itself the
    first if that was refused.
    """
    key = receipts.key_for(user_id, path, sent, {})
    nothing_made = {"fingerprint": key.fingerprint, "first": 0, "last": 0}
    return Receipt.objects.get_or_create(pk=key.id, defaults=nothing_made)[1]
