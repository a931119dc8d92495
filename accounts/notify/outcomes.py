"""What became of a delivery. It is stored as a message id, and translated when it is read."""

from http.client import responses

from django.utils.translation import gettext, gettext_noop

# Translators: "It" is a webhook or a push service. {status} is HTTP's, such as "404 Not Found".
ANSWERED = gettext_noop("It answered {status}.")
REDIRECTED = gettext_noop("It answered {status}. Redirects are not followed.")
TIMED_OUT = gettext_noop("No reply came in time.")
BAD_CERTIFICATE = gettext_noop("Its certificate is not valid for that host.")
NO_CONNECTION = gettext_noop("Could not connect.")
CUT_OFF = gettext_noop("The connection ended without an HTTP reply.")
# Translators: "It" is a notification, here and in the next two.
NOT_WORDED = gettext_noop("The server could not word it.")
NOT_SENT = gettext_noop("The server could not send it.")
OUT_OF_DATE = gettext_noop("It was out of date.")
SWITCHED_OFF = gettext_noop("The webhook was switched off.")


def told(outcome: str, status: int | None) -> str:
    """An outcome in the active language. One that no catalogue has is given as it was stored."""
    reason = responses.get(status or 0, "")
    return gettext(outcome).format(status=f"{status} {reason}".rstrip())
