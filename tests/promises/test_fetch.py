from config.database import fetch
from django.db import transaction


def test_in_a_transaction_a_value_keeps_its_type_and_a_doubled_percent_is_one(db):
    with transaction.atomic():
        fetch("SELECT 1")
        assert fetch("SELECT %s, '100%%'", [7]) == [(7, "100%")]
