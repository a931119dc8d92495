"""Puts letters in the outbox, in the transaction of what they report. `letters` words them."""

from uuid import UUID

from accounts.mail import outbox
from games.engine.events import EndReason
from games.store.table import Table


def invitation(game_id: UUID, guest_id: int) -> None:
    outbox.post("invitation", [guest_id], {"game": str(game_id)})


def remind(table: Table, kind: str) -> None:
    if table.waiting_on:
        outbox.post(kind, [table.waiting_on], {"game": str(table.id), "version": table.version})


def game_over(table: Table) -> None:
    host_knows = table.end_reason == EndReason.HOST_LEFT
    outbox.post("game_over", table.seated_ids[host_knows:], {"game": str(table.id)})
