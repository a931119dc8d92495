"""`fetch` means the same on both databases, in a transaction and out of one."""

from contextlib import nullcontext

import pytest
from django.db import OperationalError, connection, transaction

from accounts.models import Counter
from config.db.sql import fetch
from config.server import time_limit
from config.server.bridge import Answer

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("within", [nullcontext, transaction.atomic])
def test_a_value_keeps_its_type_and_a_doubled_percent_is_one(within):
    with within():
        assert fetch("SELECT %s, %s, '100%%', '%%s'", [7, "7"]) == [(7, "7", "100%", "%s")]


def test_as_the_first_statement_of_a_transaction_it_is_rolled_back():
    with transaction.atomic():
        fetch("INSERT INTO accounts_counter VALUES (%s, 1, '2030-01-01 00:00:00')", ["key"])
        assert Counter.objects.exists()
        transaction.set_rollback(True)
    assert not Counter.objects.exists()


def test_it_starts_no_statement_once_a_slow_reads_time_is_up(monkeypatch):
    monkeypatch.setattr(time_limit, "LIMIT_SECONDS", 0)

    def endless():
        with pytest.raises(OperationalError):
            while True:
                fetch("SELECT 1")
        with pytest.raises(OperationalError, match="time limit"):
            fetch("SELECT 1")
        return Answer(200, [], b"")

    connection.ensure_connection()
    assert time_limit.within_the_limit(endless).status == 200
