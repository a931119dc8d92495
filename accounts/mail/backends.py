"""Mail backends: SMTP, or the log where there is no mail server."""

import logging
import smtplib
import ssl
from collections.abc import Sequence
from textwrap import indent
from typing import Any

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend

from accounts.mail.mime import escape

logger = logging.getLogger("eights.mail")


class LogBackend(BaseEmailBackend):
    """Stands in for an SMTP server. It writes the text as it is read, so links stay whole."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for mail in email_messages:
            text = f"To: {', '.join(mail.to)}\nSubject: {mail.subject}\n\n{mail.body}".rstrip()
            # Set in, so that no line of a mail can pass for a line of the log.
            logger.info("Mail (set EMAIL_URL to send it):\n%s", indent(escape(text), "    "))
        return len(email_messages)


class _GuardedLogin(smtplib.SMTP):
    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        self.ehlo_or_helo_if_needed()
        if self.has_extn("starttls"):
            self.starttls(context=ssl.create_default_context())
        else:
            logger.warning("The mail server offers no TLS, so its password goes in the clear.")
        return super().login(user, password, **options)


class SmtpBackend(smtp.EmailBackend):
    """Sends by SMTP. Even with TLS off, it starts any that is offered before it logs in."""

    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        if self.use_ssl:
            return smtplib.SMTP_SSL
        return smtplib.SMTP if self.use_tls else _GuardedLogin
