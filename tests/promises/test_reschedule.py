from datetime import timedelta
from uuid import UUID

import pytest

from games.store import commit, stamps
from games.store.load import load


def test_it_writes_the_next_look_and_the_reminders_and_nothing_else(sample):
    before = load(UUID(sample["id"]))
    later = before.due_at + timedelta(hours=1)
    planned = before._replace(due_at=later, reminders=1, stamp=stamps.fresh())
    commit.reschedule(before, planned._replace(deadline=later, version=99))
    assert load(before.id) == planned
    with pytest.raises(commit.Conflict):
        commit.reschedule(before, planned)
