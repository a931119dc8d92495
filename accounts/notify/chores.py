"""The worker's share of notifying."""

from accounts import outbox
from accounts.mail import queue as mail_queue
from accounts.notify import throttle
from config import chores
from config.db.sql import is_postgres


def _deliver() -> bool:
    from accounts.notify.sender import sender

    return sender.step()


def _tidy() -> None:
    from accounts.notify import deliveries

    deliveries.purge()
    throttle.purge()


chores.register("mail", mail_queue.send_due, 1, threads=2)
# SQLite cannot wake the worker, so there it looks often.
chores.register("deliveries", _deliver, 0.5 if is_postgres() else 0.05, channel=outbox.WAKE_UP)
chores.register("old deliveries", _tidy, 600)
