"""What `check --deploy` warns of, in terms of the variables that an operator sets."""

from typing import Any

from django.conf import settings
from django.core import checks
from django.core.checks.security.base import check_secret_key


@checks.register(checks.Tags.security, deploy=True)
def check_deployment(**_: Any) -> list[checks.CheckMessage]:
    warnings = {
        "eights.W001": not settings.PUBLIC_URL.startswith("https://")
        and (
            "EIGHTS_PUBLIC_URL does not start with https://, so passwords and tokens travel in "
            "the clear. Put a proxy with TLS in front, and give its address."
        ),
        "eights.W002": not settings.TRUSTED_PROXIES
        and (
            "EIGHTS_TRUSTED_PROXIES is not set. Behind a proxy, all users then share one "
            "address's limits, and nobody is redirected to https."
        ),
        "eights.W003": bool(check_secret_key(None))
        and ("EIGHTS_SECRET_KEY is easy to guess. Give 50 or more random characters."),
        "eights.W004": not settings.EMAIL_HOST
        and "EMAIL_URL is not set, so no mail is sent, and players cannot reset their passwords.",
    }
    return [checks.Warning(text, id=id_) for id_, text in warnings.items() if text]
