"""The models of accounts."""

from accounts.models.audit import AuditEntry
from accounts.models.block import Block
from accounts.models.counter import Counter
from accounts.models.invitation import ServerInvitation
from accounts.models.letter import Letter
from accounts.models.link import Link
from accounts.models.names import NameKey, RetiredName
from accounts.models.notice import Notice
from accounts.models.nudge import Nudge
from accounts.models.provider import BarredIdentity, LinkingAttempt, ProviderIdentity
from accounts.models.receiver import Delivery, PushKey, Receiver
from accounts.models.recovery import RecoveryCode
from accounts.models.roundup import Roundup
from accounts.models.sanction import Appeal, Sanction
from accounts.models.token import Token
from accounts.models.user import User
