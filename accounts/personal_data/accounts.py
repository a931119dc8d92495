"""This app's entries in `accounts.personal_data.registry`."""

from django.contrib.admin.models import LogEntry
from django.db.models import Q

from accounts.auth import tokens
from accounts.models import AuditEntry, Block, Letter, Link, Token
from accounts.personal_data.registry import register
from accounts.profile import blocks

register(
    Token,
    erase=lambda user: user.tokens.all().delete(),
    export={"tokens": lambda user: list(map(tokens.describe, tokens.live(user).order_by("id")))},
)
register(Link, erase=lambda user: user.links.all().delete(), withheld="Only digests of secrets.")
register(Letter, erase=lambda user: user.letters.all().delete(), withheld="Gone once it is sent.")
register(
    Block,
    erase=lambda user: Block.objects.filter(Q(blocker=user) | Q(blocked=user)).delete(),
    export={"blocks": lambda user: list(map(blocks.describe, blocks.made_by(user).order_by("id")))},
)
register(
    AuditEntry,
    kept="It holds ids and no names.",
    # A moderator's reasons may name who complained, so they stay in the audit log.
    export={
        "moderation": lambda user: list(user.audit_entries.order_by("id").values("action", "at"))
    },
)
register(LogEntry, kept="Our admin never writes one.", withheld="Our admin never writes one.")
