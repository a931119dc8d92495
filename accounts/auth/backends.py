"""Django's authentication backend, with a limit on guesses."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts.auth import passwords
from accounts.limits import client_address
from accounts.models import User
from config.api.problems import Problem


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
