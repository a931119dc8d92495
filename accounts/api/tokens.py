"""Listing, making and revoking one's own tokens."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers
from rest_framework.request import Request

from accounts import players
from accounts.api.base import AccountView
from accounts.api.fields import Password
from accounts.auth import passwords, tokens
from accounts.auth.scopes import Scope
from config.api.endpoint import endpoint, reply
from config.api.fields import Choice, Count, Input, Items, Shape
from config.api.paging import PageQuery, paginate
from config.api.problems import Problem
from config.api.schema.operations import page_of


class TokenRequest(Input):
    name = serializers.CharField(max_length=60, help_text="To tell it from your others.")
    days = Count(1, 3650, default=tokens.NAMED_DAYS, help_text="How long it lasts, used or not.")
    scopes = Items(
        child=Choice(Scope),
        required=False,
        min_length=1,
        max_length=20,
        error_messages={
            "min_length": gettext_lazy("Name a scope, or leave this out for a token with them all.")
        },
        help_text="All that the token may do. Without this it can do everything, as a login can.",
    )

    password = Password(
        required=False, help_text="Yours, to let it outlive the named token that you send."
    )

    def validate_name(self, name: str) -> str:
        if not name.isprintable():
            raise serializers.ValidationError(_("Use one line, with no control characters."))
        return name


class TokenMaker(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField(allow_null=True, help_text="Null for a login's token.")


class TokenDetails(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField(allow_null=True, help_text="Null for a login's token.")
    created_at = serializers.DateTimeField()
    last_used_at = serializers.DateTimeField(
        allow_null=True, help_text="Recorded at most once a day. Null until a named token is used."
    )
    expires_at = serializers.DateTimeField()
    current = serializers.BooleanField(help_text="Whether this request was made with it.")
    scopes = serializers.ListField(
        child=Choice(Scope), allow_null=True, help_text="Null if it can do everything."
    )
    made_by = TokenMaker(allow_null=True, help_text="The token that made it, which may have ended.")
    ends_with_maker = serializers.BooleanField(help_text="Whether revoking that token revokes it.")


class NewToken(TokenDetails):
    token = serializers.CharField(help_text="Shown this once.")


class TokensView(AccountView):
    @endpoint(
        "list_tokens",
        "Your tokens, newest first",
        query=PageQuery,
        replies={200: page_of(TokenDetails)},
    )
    def get(self, request: Request) -> HttpResponse:
        """Logins and named tokens that have not ended, without their secrets."""
        page, next_ = paginate(request, self.query, tokens.live(self.user), "-id")
        results = [tokens.describe(one) | {"current": one.id == self.token_id} for one in page]
        return reply({"results": results, "next": next_})

    @endpoint(
        "create_token",
        "Make a named token for a script",
        body=TokenRequest,
        replies={201: NewToken},
        refuses="too_many_tokens bad_credentials login_again guest",
        hashes=True,
        example={"name": "my bot", "scopes": ["play"]},
    )
    def post(self, request: Request) -> HttpResponse:
        """The secret is shown once. `read` allows GETs and streams; `play` adds writes under
        `games/`, `tournaments/` and `clubs/`; `notify` allows `me/webhooks/`. A token with no
        `scopes` can do
        everything, which includes making other tokens and revoking your logins.

        A token made with a named token expires no later than that one, and is revoked with it,
        unless you send `password`.
        """
        players.refuse_guest(self.user, _("A guest has no named tokens. Keep your account first."))
        if password := self.body.pop("password", ""):
            passwords.confirm(self.user, password, self.address, self.token_id)
        token, secret = tokens.issue_named(
            self.user, self.token_id, gave_password=bool(password), **self.body
        )
        return reply(tokens.describe(token) | {"current": False, "token": secret}, 201)


class TokenView(AccountView):
    @endpoint("revoke_token", "Revoke a token", replies={204: None}, refuses="not_found")
    def delete(self, request: Request, id: int) -> HttpResponse:
        """It fails from its next request. Its streams close and its webhooks end, as do the
        tokens that it made with `ends_with_maker`."""
        if not tokens.revoke(self.user, id):
            raise Problem(
                "not_found", _("You have no such token. GET /api/v1/me/tokens/ lists them.")
            )
        return reply()
