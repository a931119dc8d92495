"""What makes a password good enough, wherever it is set."""

from functools import cached_property
from typing import Any

from django.contrib.auth import password_validation as rules

from accounts.auth.hashers import normalised


class PasswordRules:
    """Django's own rules, applied to the password as it is hashed and not as it was typed."""

    @cached_property
    def _rules(self) -> list[Any]:
        return [
            rules.UserAttributeSimilarityValidator(),
            rules.MinimumLengthValidator(),
            rules.CommonPasswordValidator(),
            rules.NumericPasswordValidator(),
        ]

    def validate(self, password: str, user: Any = None) -> None:
        rules.validate_password(normalised(password), user, self._rules)

    def get_help_text(self) -> str:
        return " ".join(rules.password_validators_help_texts(self._rules))
