"""The worker's share of notifying."""

from accounts.mail import outbox
from config import chores

chores.register("mail", outbox.send_due, 1, threads=2)
