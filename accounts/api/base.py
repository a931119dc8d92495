"""The base views, for callers with and without a token."""

from typing import Any, cast

from rest_framework.request import Request

from accounts.auth.bearer import BearerAuthentication
from accounts.auth.scopes import Credential
from accounts.limits import client_address
from accounts.limits.requests import request_counter
from accounts.models import User
from config.api.endpoint import ACCOUNT, ApiView, declared

_COUNTED = "eights.counted"


class AddressedView(ApiView):
    @property
    def address(self) -> str:
        """The caller's network address, as rate limits count it."""
        return client_address(self.request._request)


class AccountView(AddressedView):
    """The base of every view that needs a token."""

    authentication_classes = [BearerAuthentication]
    open_to_suspended = False
    user: User
    credential: Credential
    token_id: int

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.user, self.credential = cast(User, request.user), cast(Credential, request.auth)
        self.token_id = self.credential.token_id
        request._request.META[ACCOUNT] = self.user.identity
        if _COUNTED not in request._request.META:  # The router may ask a view twice.
            request_counter.spend(self.user.identity)
            request._request.META[_COUNTED] = True
        if self.credential.scopes and request.method != "OPTIONS":
            # A method that the route does not take is left to be refused as such.
            handler = getattr(self, str(request.method).lower(), None)
            self.credential.require(declared(handler).scope if handler else "any")
