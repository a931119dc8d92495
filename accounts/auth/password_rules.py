"""What makes a password good enough, wherever it is set."""

from functools import cached_property
from typing import Any

from django.contrib.auth import password_validation as rules
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy

from accounts.auth.hashers import normalised


class _Unlike(rules.UserAttributeSimilarityValidator):
    """With a whole sentence, where Django's has a gap for the name of a column."""

    def __init__(self, column: str, message: Promise) -> None:
        super().__init__([column])
        self._message = message

    def get_error_message(self) -> str:
        return str(self._message)


class PasswordRules:
    """Django's own rules, applied to the password as it is hashed and not as it was typed."""

    @cached_property
    def _rules(self) -> list[Any]:
        return [
            _Unlike("username", gettext_lazy("The password is too similar to the username.")),
            _Unlike("email", gettext_lazy("The password is too similar to the email.")),
            rules.MinimumLengthValidator(),
            rules.CommonPasswordValidator(),
            rules.NumericPasswordValidator(),
        ]

    def validate(self, password: str, user: Any = None) -> None:
        rules.validate_password(normalised(password), user, self._rules)

    def get_help_text(self) -> str:
        return " ".join(dict.fromkeys(rules.password_validators_help_texts(self._rules)))
