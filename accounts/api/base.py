from typing import Any, cast

from rest_framework.request import Request

from accounts.authentication import BearerAuthentication
from accounts.limits import client_address
from accounts.limits.ordinary import tally
from accounts.models import User
from config.http.endpoint import ApiView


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
    token_id: int

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.user, self.token_id = cast(User, request.user), cast(int, request.auth)
        tally.spend(self.user.id)
