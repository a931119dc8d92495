from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts import passwords
from accounts.limits import client_address
from accounts.models import User
from config.http.problems import Problem


class LimitedBackend(ModelBackend):
    """The admin's login. It draws on the same allowance of guesses as the API's."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        if username is None or password is None:
            return None
        try:
            user = passwords.identify(username, password, client_address(request))
        except Problem as problem:
            # The login form shows this above its fields.
            raise ValidationError(problem.detail, code=problem.code) from None
        return user if user and self.user_can_authenticate(user) else None

    def with_perm(
        self,
        perm: Any,
        is_active: bool | None = True,
        include_superusers: bool = True,
        obj: Any = None,
    ) -> QuerySet[User]:
        """Django's own looks for an `is_active` column, but ours depends on the clock."""
        holders = super().with_perm(perm, None, include_superusers, obj)  # type: ignore[arg-type]
        if is_active is None:
            return holders
        active = User.objects.in_good_standing()
        return holders.filter(id__in=active) if is_active else holders.exclude(id__in=active)
