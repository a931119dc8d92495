"""What other features add to a commit. They register as their app starts."""

from collections.abc import Callable, Collection
from datetime import datetime
from uuid import UUID

from games.play.draft import Draft
from games.store.table import Table

# Each looks at every draft that is about to be committed, and may add to its effects.
before_commit: list[Callable[[Draft], None]] = []
# Each runs in the commit that finishes or aborts a game, and undoes it by raising. They run in this
# order, which is therefore the order in which they take their locks.
on_game_end: list[Callable[[Table], None]] = []
# Each runs in the transaction that ends the operator's pause, and gets its start and its end.
on_resume: list[Callable[[datetime, datetime], None]] = []
# Each runs in a transaction that sets the result of these games other than by a commit, as voiding
# does, once it has locked their standings.
on_result_changed: list[Callable[[Collection[UUID]], None]] = []
