"""The account, and the queries that find one."""

import re
import secrets
from datetime import datetime
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.validators import RegexValidator
from django.db import models, transaction
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy

from accounts.models.letter import PASSWORD_CHANGED

# ASCII alone, because the two databases disagree about the case of other letters.
USERNAME = r"^[A-Za-z0-9_-]{3,30}\Z"
USERNAME_RULE = gettext_lazy("Use 3 to 30 characters: the letters A to Z, digits, _ and -.")
DISPLAY_NAME_LENGTH = 40
# The kinds of mail that can be switched off. Each has a `notify_` column.
SWITCHES = (
    *("invitation", "declined", "your_turn", "clock_low", "timed_out", "chat", "game_over"),
    *("tournament", "announcement", "club", "club_table", "report"),
)
Identity = tuple[int, datetime]


class Autoplay(models.TextChoices):
    OFF = "off"
    FORCED = "forced"


def new_mail_secret() -> str:
    return secrets.token_hex(16)


def is_suspended(prefix: str = "") -> Q:
    """`User.suspended` for a query. `prefix` leads to the user, as in `user__`."""
    return Q((f"{prefix}suspended_at__isnull", False)) & (
        Q((f"{prefix}suspended_until__isnull", True))
        | Q((f"{prefix}suspended_until__gt", timezone.now()))
    )


# `~is_suspended()` for a prepared statement, in which `u` is the user and the parameter is now.
NOT_SUSPENDED_SQL = "(u.suspended_at IS NULL OR u.suspended_until <= %s)"


def full_name(username: str, display_name: str | None) -> str:
    """A player's name in plain text. The username comes last, and nobody else can have it."""
    return f"{display_name} (@{username})" if display_name else username


class UserManager(BaseUserManager["User"]):
    def named(self, name: str) -> "User | None":
        """The account with this name, whatever its case, the spaces round it or an @ before."""
        name = name.strip().removeprefix("@")
        if not re.match(USERNAME, name):
            return None
        return next(iter(self.alias(lower=Lower("username")).filter(lower=name.lower())), None)

    def locked(self, user_id: int) -> "User":
        """The account, locked until the commit. Rows that only refer to it can still be written."""
        return self.select_for_update(no_key=True).get(pk=user_id)

    def in_good_standing(self) -> models.QuerySet["User"]:
        return self.filter(deleted_at=None).exclude(is_suspended())

    def get_by_natural_key(self, username: str | None) -> "User":
        if user := self.named(username or ""):
            return user
        raise self.model.DoesNotExist

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=username, **fields)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(username, password, is_staff=True, is_superuser=True, **fields)


class User(AbstractBaseUser, PermissionsMixin):
    # Null once the account is deleted: joins then give no name, and the name is free again.
    username = models.CharField(  # noqa: DJ001
        max_length=30, null=True, unique=True, validators=[RegexValidator(USERNAME, USERNAME_RULE)]
    )
    # Not unique, or anyone could learn that an address is in use, or take it before its owner.
    email = models.EmailField(blank=True)
    email_confirmed = models.BooleanField(default=False)
    is_staff = models.BooleanField(default=False, help_text="May log in to the admin.")
    joined_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True)

    suspended_at = models.DateTimeField(null=True, blank=True)
    suspended_until = models.DateTimeField(null=True, blank=True, help_text="Empty: for good.")
    suspension_reason = models.TextField(blank=True)
    muted_until = models.DateTimeField(null=True, blank=True)

    is_bot_account = models.BooleanField(default=False, db_default=False)
    # A guest has no password, and a username that the server picked.
    is_guest = models.BooleanField(default=False, db_default=False)
    display_name = models.CharField(max_length=DISPLAY_NAME_LENGTH, blank=True, db_default="")
    timezone = models.CharField(max_length=64, default="UTC", db_default="UTC")  # An IANA name.
    # It starts as that of the request that makes the account.
    language = models.CharField(max_length=16, default=get_language, db_default="en")
    # For the seats that the account takes from now on.
    autoplay = models.CharField(max_length=8, choices=Autoplay, default="off", db_default="off")

    away_since = models.DateTimeField(null=True, blank=True)
    away_until = models.DateTimeField(null=True, blank=True)
    # The allowance as it stood at `away_counted_at`, which is null while it has never been used.
    away_seconds_left = models.IntegerField(default=0, db_default=0)
    away_counted_at = models.DateTimeField(null=True, blank=True)

    notify_invitation = models.BooleanField(default=True)
    notify_your_turn = models.BooleanField(default=True)
    notify_clock_low = models.BooleanField(default=True)
    notify_game_over = models.BooleanField(default=True)
    notify_report = models.BooleanField(default=True)
    notify_declined = models.BooleanField(default=True, db_default=True)
    notify_chat = models.BooleanField(default=True, db_default=True)
    notify_timed_out = models.BooleanField(default=True, db_default=True)
    notify_tournament = models.BooleanField(default=True, db_default=True)
    notify_announcement = models.BooleanField(default=True, db_default=True)
    notify_club = models.BooleanField(default=True, db_default=True)
    notify_club_table = models.BooleanField(default=True, db_default=True)
    # Signs unsubscribe links. SECRET_KEY would not do: the worker that mails may have another.
    mail_secret = models.CharField(max_length=32, default=new_mail_secret, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    class Meta:
        constraints = [
            models.UniqueConstraint(Lower("username"), name="user_name_in_any_case"),
            models.CheckConstraint(
                condition=Q(username__isnull=False, deleted_at__isnull=True)
                | Q(username__isnull=True, deleted_at__isnull=False, email=""),
                name="user_named_until_deleted",
            ),
        ]
        indexes = [models.Index(Lower("email"), name="user_email_in_any_case")]

    def __str__(self) -> str:
        return self.username or f"deleted account {self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Django's `changepassword` sets a password this way.
        replaces_password = getattr(self, "_password", None) is not None and not self._state.adding
        if replaces_password:
            self.is_guest = False
        with transaction.atomic(savepoint=False):
            super().save(*args, **kwargs)
            if replaces_password:
                self.shut_out()

    def refresh_from_db(
        self, using: str | None = None, fields: Any = None, from_queryset: Any = None
    ) -> None:
        """Loads all deferred fields when one is touched, where Django would query for each."""
        if fields is not None and (deferred := self.get_deferred_fields()).intersection(fields):
            fields = deferred.union(fields)
        super().refresh_from_db(using, fields, from_queryset)

    @property
    def identity(self) -> Identity:
        """What to know the account by in memory. After a restore, its id may be a newcomer's."""
        return self.pk, self.joined_at

    @property
    def suspended(self) -> bool:
        if self.suspended_at is None:
            return False
        return self.suspended_until is None or self.suspended_until > timezone.now()

    @property
    def muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        """Whether the account may act. Django asks before it honours a session or a permission."""
        return self.username is not None and not self.suspended

    def shut_out(self, except_token: int | None = None) -> None:
        """Ends the ways in that were made under an earlier password, and tells the owner."""
        tokens = self.tokens.exclude(Q(id=except_token) if except_token else Q())
        live, receivers = tokens.filter(expires_at__gt=timezone.now()), self.receivers.live()
        self.warn_owner(
            PASSWORD_CHANGED,
            logins=live.filter(name="").count(),
            tokens=live.exclude(name="").count(),
            webhooks=receivers.exclude(format="push").count(),
            browsers=receivers.filter(format="push").count(),
        )
        tokens.delete()
        self.receivers.all().delete()
        self.links.exclude(purpose="confirm").delete()
        self.identities.filter(made_account=False).update(lapsed=True)

    def warn_owner(self, kind: str, **context: Any) -> None:
        """Queues a letter to the address that is confirmed now, whatever replaces it."""
        confirmed = User.objects.filter(id=self.pk, email_confirmed=True).exclude(email="")
        if settings.SENDS_MAIL and (to := confirmed.values_list("email", flat=True).first()):
            self.letters.create(kind=kind, context=context, to=to)
