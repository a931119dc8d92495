import logging
from collections.abc import Sequence
from textwrap import indent

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

from accounts.mail.message import escape

logger = logging.getLogger("eights.mail")


class LogBackend(BaseEmailBackend):
    """Stands in for an SMTP server. It writes the text as it is read, so links stay whole."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for mail in email_messages:
            text = f"To: {', '.join(mail.to)}\nSubject: {mail.subject}\n\n{mail.body}".rstrip()
            # Set in, so that no line of a mail can pass for a line of the log.
            logger.info("Mail (set EMAIL_URL to send it):\n%s", indent(escape(text), "    "))
        return len(email_messages)
