"""A released name. Writers lock in one order, so none has to give way: see `store.locks`."""

from django.db.transaction import atomic as yielding

__all__ = ["yielding"]
