"""The two routes that a browser visits on its way in, and an account's link to the provider."""

import logging
from hmac import compare_digest
from typing import Any

from django.conf import settings
from django.http import HttpResponse, HttpResponseRedirect
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from accounts import limits, links
from accounts.api import server_facts
from accounts.api.base import AccountView, AddressedView
from accounts.api.fields import Password
from accounts.limits import Rate
from accounts.provider import attempts, identities
from accounts.provider.attempts import Attempt
from accounts.provider.failures import Failed, Reason
from config import oidc
from config.api.endpoint import endpoint, reply
from config.api.fields import Input, Shape
from config.api.problems import Problem
from config.languages import negotiation

logger = logging.getLogger(__name__)


class Provider(Shape):
    """The OpenID Connect provider that players can sign in with."""

    name = serializers.CharField()
    url = serializers.URLField(help_text="Send a browser here to sign in.")


class ProviderLink(Shape):
    linked_at = serializers.DateTimeField(allow_null=True, help_text="Null if none is linked.")
    lapsed = serializers.BooleanField(help_text="True if a new password has stopped it working.")


class Onward(Shape):
    url = serializers.URLField(help_text="Open it in the browser that made this request.")


class Owner(Input):
    password = Password(required=False, allow_blank=True, help_text="If the account has one.")


class Departure(Input):
    invitation = serializers.RegexField(
        r"^[0-9a-f]{48}\Z", required=False, help_text="The code of an administrator's invitation."
    )
    linking = serializers.BooleanField(default=False, help_text="`POST me/provider/` sets it.")


class Arrival(Input):
    state = serializers.CharField(required=False)
    code = serializers.CharField(required=False)
    error = serializers.CharField(required=False)

    def to_internal_value(self, data: Any) -> Any:
        """Ignores the parameters that providers add, as OAuth requires."""
        if isinstance(data, dict):
            data = {name: data.get(name) for name in self.fields}
        return super().to_internal_value(data)


class StartView(AddressedView):
    @endpoint(
        "start_sign_in",
        "Go to the provider, to sign in",
        query=Departure,
        replies={302: None},
        refuses="not_found",
    )
    def get(self, request: Request) -> HttpResponse:
        """For a browser, which is given a cookie that `auth/provider/callback/` needs. If the
        provider cannot be used, it goes to the page `#/provider/REASON` instead."""
        provider = _configured()
        from accounts.provider import client

        try:
            _count(self.address)
            attempt = self._attempt(request)
            response = _go(client.authorization_url(provider, attempt, _route("callback")))
        except Failed as failure:
            return _go(_explanation(failure))
        attempts.keep(response, attempt)
        return response

    def _attempt(self, request: Request) -> Attempt:
        if not self.query["linking"]:
            return attempts.begin(invitation=self.query.get("invitation", ""))
        if (asked := attempts.read(request._request)) and asked.linking:
            return asked
        raise Failed(Reason.INTERRUPTED)


class CallbackView(AddressedView):
    @endpoint(
        "finish_sign_in",
        "Come back from the provider",
        query=Arrival,
        replies={302: None},
        refuses="not_found",
    )
    def get(self, request: Request) -> HttpResponse:
        """The provider sends the browser here. It goes on to the login link `#/enter/TOKEN`, to
        `#/provider/linked`, or to `#/provider/REASON` if nothing came of it."""
        provider, attempt = _configured(), attempts.read(request._request)
        state = self.query.get("state", "").encode()
        if attempt is None or not compare_digest(state, attempt.state.encode()):
            # The cookie stays, since it may be another tab's.
            return _go(links.url("provider", Reason.INTERRUPTED))
        try:
            # A new account takes the active language, and this request's is not the page's.
            with translation.override(negotiation.of_page(request._request)):
                response = _go(self._finish(provider, attempt))
        except Failed as failure:
            response = _go(_explanation(failure))
        attempts.drop(response)
        return response

    def _finish(self, provider: oidc.Provider, attempt: Attempt) -> str:
        from accounts.provider import client

        _count(self.address)
        if "code" not in self.query:
            raise _refusal(self.query.get("error", ""))
        person = client.identify(provider, attempt, self.query["code"], _route("callback"))
        if not attempt.linking:
            return identities.sign_in(provider, person, attempt.invitation, self.address)
        identities.link(person, attempt)
        return links.url("provider", "linked")


class LinkView(AccountView):
    @endpoint(
        "get_provider_link",
        "Whether your account is linked to the provider",
        replies={200: ProviderLink},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request) -> HttpResponse:
        """The export has the identity's issuer and subject."""
        linked = self.user.identities.filter(issuer=_configured().issuer)
        found = linked.values("linked_at", "lapsed").first()
        return reply(found or {"linked_at": None, "lapsed": False})

    @endpoint(
        "link_provider",
        "Begin to link your account to the provider",
        body=Owner,
        replies={200: Onward},
        refuses="not_found bad_credentials login_again guest staff",
        hashes=True,
        example={"password": "a long secret"},
    )
    def post(self, request: Request) -> HttpResponse:
        """For this server's own pages, since it sets a cookie. Whoever signs in at the provider
        from that browser within 15 minutes is linked, if this token still works."""
        _configured()
        password = self.body.get("password")
        attempt = identities.ask_to_link(self.user, self.token_id, password, self.address)
        response = reply({"url": f"{_route('start')}?linking=true"})
        attempts.keep(response, attempt)
        return response

    @endpoint(
        "unlink_provider",
        "Unlink your account from the provider",
        body=Owner,
        replies={204: None},
        refuses="not_found bad_credentials only_way_in",
        hashes=True,
        example={"password": "a long secret"},
    )
    def delete(self, request: Request) -> HttpResponse:
        """Your logins stay. If that identity signs in again, it is a newcomer."""
        password = self.body.get("password")
        identities.unlink(_configured(), self.user, self.token_id, password, self.address)
        return reply()


def _configured() -> oidc.Provider:
    provider: oidc.Provider | None = settings.OIDC
    if provider is None:
        raise Problem("not_found", _("This server has no provider to sign in with."))
    return provider


def _route(name: str) -> str:
    return f"{settings.PUBLIC_URL}/api/v1/auth/provider/{name}/"


def _count(address: str) -> None:
    if limits.try_spend(Rate.PROVIDER, address):
        raise Failed(Reason.RATE_LIMITED)


def _refusal(error: str) -> Failed:
    """What it means when the provider sends a browser back with no code."""
    if error == "access_denied":
        return Failed(Reason.DECLINED)
    passing = error in ("server_error", "temporarily_unavailable")
    cause = f"A browser came back from it with the error {error!a}."
    return Failed(Reason.UNREACHABLE if passing else Reason.MISCONFIGURED, cause)


def _explanation(failure: Failed) -> str:
    """Logs the cause, and gives the page that tells the player."""
    if failure.cause:
        logger.warning("Signing in with the provider failed. %.400s", failure.cause)
    return links.url("provider", failure.reason)


def _go(url: str) -> HttpResponse:
    return HttpResponseRedirect(url, headers={"Cache-Control": "no-store"})


server_facts.register(
    "provider",
    Provider(allow_null=True),
    lambda: settings.OIDC and {"name": settings.OIDC.name, "url": _route("start")},
)
