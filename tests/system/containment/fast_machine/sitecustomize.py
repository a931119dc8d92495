"""With this folder on PYTHONPATH, a process takes the time to be five minutes later than it is."""

import time
from datetime import UTC, datetime

from django.utils import timezone

_true_time = time.time
time.time = lambda: _true_time() + 300
timezone.now = lambda: datetime.fromtimestamp(time.time(), UTC)
