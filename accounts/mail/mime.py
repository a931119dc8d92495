"""From a composer's words to a mail with its headers."""

import json
import re
from email import charset
from email.header import Header
from email.utils import make_msgid
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import links
from accounts.mail import unsubscribe
from accounts.models import User
from accounts.models.user import SWITCHES

# Control characters other than the newline, line separators, and what reorders text.
_UNSEEN = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MAX_SUBJECT = 200
# Within a push at four bytes each, and within Discord's 2,000 with each one escaped.
_MAX_BRIEF = 850
_MAX_LINE = 998  # RFC 5322.
_MAX_ENCODED_LINE = 76  # RFC 2047.
_SEVEN_BIT_UTF8 = charset.Charset("utf-8")
_SEVEN_BIT_UTF8.body_encoding = charset.QP


class Message(NamedTuple):
    subject: str
    body: str
    url: str = ""  # Where a push or a chat message leads. A mail has its links in the body.

    @property
    def brief(self) -> str:
        """The body's first paragraph, as one line that a push or a chat message can carry."""
        line = escape(" ".join(self.body.partition("\n\n")[0].split()))
        return line if len(line) <= _MAX_BRIEF else f"{line[: _MAX_BRIEF - 1]}…"


class _Mail(EmailMessage):
    """Mail that any server takes as it is: all in ASCII, and with no header folded needlessly."""

    def message(self) -> Any:
        if not self.body.isascii():
            self.encoding = _SEVEN_BIT_UTF8
        made = super().message()
        if not str(self.subject).isascii():  # Django's own lines would be too long.
            subject = Header(str(self.subject), "utf-8", _MAX_ENCODED_LINE, "Subject")
            made.replace_header("Subject", subject.encode())
        # Python would fold List-Unsubscribe straight after its colon, where some readers lose it.
        made.policy = made.policy.clone(max_line_length=_MAX_LINE)
        return made


def as_mail(message: Message, user: User, kind: str, to: str) -> EmailMessage:
    """The mail for a message, in the active language.

    If `kind` is one of the switches, it says how to switch it off.
    """
    headers = {
        # Django's own would give away the name of the machine.
        "Message-ID": make_msgid(domain=urlsplit(settings.PUBLIC_URL).hostname),
        # RFC 3834: asks out-of-office replies to stay away.
        "Auto-Submitted": "auto-generated",
        "Content-Language": get_language(),
    }
    body = escape(message.body.replace("\r\n", "\n")).rstrip() + "\n"
    foot = [_signature()]
    if kind in SWITCHES:
        token = unsubscribe.token_for(user, kind)
        headers |= unsubscribe.headers(token)
        lines = [_("To get no more mail of this kind:"), links.url("unsubscribe", token), ""]
        foot.append("\n".join([*lines, without_browser("auth/unsubscribe/", token=token), ""]))
    if any(foot):
        body += "\n-- \n" + "\n".join(filter(None, foot))
    named = "" if settings.SERVER_NAME == settings.DEFAULT_NAME else f"[{settings.SERVER_NAME}] "
    # A reader would decode `=?...?=` as an encoded word, which can hold anything.
    subject = escape(named + " ".join(message.subject.split())).replace("=?", "= ?")[:_MAX_SUBJECT]
    return _Mail(subject, body, to=[to], headers=headers)


def _signature() -> str:
    """Who sends the mail, if the operator has said."""
    if settings.SERVER_NAME == settings.DEFAULT_NAME and not settings.CONTACT:
        return ""
    contact = settings.CONTACT and _("Contact: {contact}").format(contact=settings.CONTACT) + "\n"
    return f"{settings.SERVER_NAME}: {settings.PUBLIC_URL}/\n{contact}"


def without_browser(route: str, **body: str) -> str:
    command = f"curl {settings.PUBLIC_URL}/api/v1/{route} -d '{json.dumps(body)}'"
    return "\n".join([_("Without a browser:"), command])


def escape(text: str) -> str:
    """Spells out what a terminal or a mail reader would act on. Newlines stay."""
    return _UNSEEN.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
