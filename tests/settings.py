"""The real settings, with a throw-away data folder and none of the developer's own variables."""

import atexit
import gc
import os
import shutil
import tempfile

# At Python's threshold of 700 the collector runs again and again over what is being imported.
gc.set_threshold(50_000)

for name in [name for name in os.environ if name.startswith(("EIGHTS_", "EMAIL_URL"))]:
    if not name.startswith("EIGHTS_TEST_"):
        del os.environ[name]
os.environ["LANGUAGE"] = "en"  # For the terminal client.
# Hundreds of processes are started, and without this each would compile the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["EIGHTS_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="eights-tests-")
# Shared with the processes that pytest-xdist starts.
os.environ.setdefault("EIGHTS_TEST_RUN_DIR", _folder)
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, LOGGING  # noqa: E402

LOGGING["loggers"]["httpx"] = {"level": "WARNING"}

if not os.environ.get("DATABASE_URL"):
    # A file, because tests of races need several connections to one database.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
