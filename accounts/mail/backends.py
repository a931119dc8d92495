"""Mail backends: SMTP, or the log where there is no mail server."""

import logging
import smtplib
import ssl
from base64 import b64encode
from collections.abc import Sequence
from functools import cached_property
from textwrap import indent
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend

from accounts.mail.authorities import tls_context
from accounts.mail.mime import escape

_GO_ON, _LOGGED_IN = 334, 235
logger = logging.getLogger("eights.mail")


class LogBackend(BaseEmailBackend):
    """Stands in for an SMTP server. It writes the text as it is read, so links stay whole."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for mail in email_messages:
            text = f"To: {', '.join(mail.to)}\nSubject: {mail.subject}\n\n{mail.body}".rstrip()
            # Set in, so that no line of a mail can pass for a line of the log.
            logger.info("Mail (set EMAIL_URL to send it):\n%s", indent(escape(text), "    "))
        return len(email_messages)


class _Smtp(smtplib.SMTP):
    """Logs in only over TLS, unless the operator says otherwise, and in any script."""

    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        self.ehlo_or_helo_if_needed()
        if not isinstance(self.sock, ssl.SSLSocket):
            self._secure()
        if (user + password).isascii():
            return super().login(user, password, **options)
        return self._log_in_with_utf8(user, password)

    def _secure(self) -> None:
        if self.has_extn("starttls"):
            self.starttls(context=tls_context())
            self.ehlo_or_helo_if_needed()
        elif not settings.EMAIL_LOGIN_WITHOUT_TLS:
            raise smtplib.SMTPNotSupportedError(
                "the mail server offers no TLS, so the password was not sent. To send it in the "
                "clear, start EMAIL_URL with smtp+insecure://"
            )

    def _log_in_with_utf8(self, user: str, password: str) -> tuple[int, bytes]:
        """AUTH PLAIN or LOGIN. They take UTF-8 (RFC 4616), where smtplib sends only ASCII."""
        if "PLAIN" in self.esmtp_features.get("auth", "").upper().split():
            mechanism, answers = "PLAIN", [f"\0{user}\0{password}"]
        else:
            mechanism, answers = "LOGIN", [user, password]
        code, text = self.docmd("AUTH", mechanism)
        while code == _GO_ON and answers:
            code, text = self.docmd(b64encode(answers.pop(0).encode()).decode())
        if code != _LOGGED_IN:
            raise smtplib.SMTPAuthenticationError(code, text)
        return code, text


class _SmtpOverTls(_Smtp, smtplib.SMTP_SSL):
    pass


class SmtpBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SmtpOverTls if self.use_ssl else _Smtp

    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        return tls_context()
