"""What a mail server's refusal of one letter means."""

import re
import smtplib
from typing import NamedTuple

from accounts.mail.mime import escape

# RFC 3463's codes for a mailbox that is unknown or closed, and the words of servers without them.
_NO_MAILBOX = re.compile(
    r"^5\.(1\.([1236]|10)|2\.1)\b|no such (user|mailbox)|user unknown|unknown user"
    r"|does not exist|unrouteable address",
    re.IGNORECASE,
)


class Rejection(NamedTuple):
    code: int
    text: str
    of_recipient: bool

    @property
    def final(self) -> bool:
        """Whether the mailbox does not exist.

        Any other 5xx may be about us, as a daily quota is, and pass once that is put right.
        """
        about_us = "sender" in self.text.lower()
        no_mailbox = self.of_recipient and not about_us and _NO_MAILBOX.search(self.text)
        return self.code >= 500 and bool(no_mailbox)

    def __str__(self) -> str:
        """The refusal without addresses, which a log would keep after their accounts are gone."""
        words = ["ADDRESS" if "@" in word else word for word in self.text.split()]
        return f'the mail server answered {self.code} "{escape(" ".join(words))[:300]}"'


def read(error: Exception) -> Rejection | None:
    """The refusal in an error. None unless a working server refused this one letter."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, text)] = error.recipients.values()
        return Rejection(code, text.decode(errors="replace"), True)
    if isinstance(error, smtplib.SMTPDataError) and isinstance(error.smtp_error, bytes):
        return Rejection(error.smtp_code, error.smtp_error.decode(errors="replace"), False)
    return None
