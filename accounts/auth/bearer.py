"""Authenticates API requests by their bearer token."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from accounts.auth import tokens
from accounts.auth.scopes import Credential
from accounts.models import User
from accounts.sanctions import services as sanctions
from config.api.problems import Problem


class BearerAuthentication(BaseAuthentication):
    """Gives the user and the credential, or refuses: no view behind it meets a stranger."""

    def authenticate(self, request: Request) -> tuple[User, Credential]:
        words = request._request.META.get("HTTP_AUTHORIZATION", "").split()
        if len(words) != 2 or words[0].lower() != "bearer":
            raise Problem(
                "not_authenticated",
                _(
                    "Send the header `Authorization: Bearer TOKEN`. "
                    "POST /api/v1/auth/login/ gives you a token."
                ),
            )
        if (found := tokens.find(words[1])) is None:
            raise tokens.dead_token()
        if found[0].suspended:
            view = (request.parser_context or {}).get("view")
            if not getattr(view, "open_to_suspended", False):
                raise sanctions.suspension_notice(found[0])
        return found


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        return {"type": "http", "scheme": "bearer"}
