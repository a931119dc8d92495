"""The worker's share of notifying."""

from django.db import connection

from accounts.mail import outbox as mail
from accounts.notify import deliveries, nudges, outbox
from accounts.notify.courier import LOOK_SECONDS, Courier
from config import chores
from config.database import is_postgres


def _tidy() -> None:
    deliveries.purge()
    nudges.purge()
    connection.close()  # Not worth keeping until the next time.


chores.register("mail", mail.send_due, 1, threads=2)
chores.register(
    "deliveries", Courier().step, 0.5 if is_postgres() else LOOK_SECONDS, channel=outbox.WAKE_UP
)
chores.register("old deliveries", _tidy, 600)
