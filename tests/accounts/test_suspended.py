"""Who is suspended is asked of an object, of a query and in plain SQL. The three must agree."""

from datetime import timedelta

import pytest

from accounts.models import User
from accounts.models.user import NOT_SUSPENDED_SQL, is_suspended
from config.db.sql import fetch


@pytest.mark.parametrize(
    ("ever", "seconds_left", "suspended"),
    [
        (False, None, False),
        (True, None, True),
        (True, 1, True),
        (True, 0, False),
        (True, -1, False),
    ],
)
def test_all_three_agree(clock, ever, seconds_left, suspended):
    until = None if seconds_left is None else clock.now + timedelta(seconds=seconds_left)
    since = clock.now - timedelta(days=1) if ever else None
    user = User.objects.create(username="ana", suspended_at=since, suspended_until=until)
    free = fetch(f"SELECT 1 FROM accounts_user u WHERE {NOT_SUSPENDED_SQL}", [clock.now])
    assert [user.suspended, User.objects.filter(is_suspended()).exists(), not free] == [
        suspended
    ] * 3
