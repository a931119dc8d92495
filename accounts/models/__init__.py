from accounts.models.audit import AuditEntry
from accounts.models.block import Block
from accounts.models.counter import Counter
from accounts.models.letter import Letter
from accounts.models.link import Link
from accounts.models.token import Token
from accounts.models.user import User

__all__ = ["AuditEntry", "Block", "Counter", "Letter", "Link", "Token", "User"]
