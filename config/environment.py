"""Reads the settings that an operator gives in the environment, and names any that is wrong."""

import difflib
import ipaddress
import os
import re
import secrets
import tempfile
import warnings
from contextlib import suppress
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from config import email_url

MIN_SQLITE = (3, 35)  # The first with RETURNING.
_ALSO_IN_QUERY = {"dbname": "NAME", "host": "HOST", "port": "PORT"}
_PREFIX = re.compile(r"^EIGHTS?_")
# What Kubernetes sets for each service whose name starts with "eights".
_SERVICE_LINK = re.compile(r"_(SERVICE_HOST|SERVICE_PORT(_\w+)?|PORT(_\d+_\w+)?)$")
_asked_for: set[str] = set()


def text(name: str, default: str = "") -> str:
    _asked_for.add(name)
    # Not django-environ's reader, which takes a value that starts with `$` for a reference.
    return os.environ.get(name, "").strip() or default


def refuse_near_misses() -> None:
    """Refuses a variable that looks like one of ours misspelt, which would leave a default on.

    Ours are those that have been read, so read each whatever the others say, and call this last.
    """
    for name in sorted(os.environ.keys() - _asked_for):
        ours = _PREFIX.match(name.upper()) and not _SERVICE_LINK.search(name)
        if ours and (meant := _resembled(name)):
            raise ImproperlyConfigured(f"{name} is not a setting. Write {meant}, or unset it.")


def _resembled(name: str) -> str | None:
    typed = _PREFIX.sub("", name.upper())
    known = {_PREFIX.sub("", each): each for each in sorted(_asked_for)}
    # Two swapped letters take a short name below the cutoff.
    shuffled = [each for each in known if sorted(each) == sorted(typed)]
    close = shuffled or difflib.get_close_matches(typed, known, n=1, cutoff=0.8)
    return known[close[0]] if close else None


def line(name: str, longest: int) -> str:
    """Text that players will read, in any script."""
    value = " ".join(text(name).split())
    # Some scripts and emoji need the two joiners.
    if len(value) > longest or not re.sub("[\u200c\u200d]", "", value).isprintable():
        raise ImproperlyConfigured(
            f"{name} is {value!r}. Give up to {longest} characters, and no control character."
        )
    return value


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def choice(name: str, *allowed: str) -> str:
    """One of `allowed`, of which the first is the default."""
    value = text(name, allowed[0]).lower()
    if value not in allowed:
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to one of: {', '.join(allowed)}.")
    return value


def seconds(name: str, default: int) -> int:
    value = text(name, str(default))
    if not (value.isascii() and value.isdigit() and len(value) < 9):
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to a whole number of seconds.")
    return int(value)


def networks(name: str) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    given = words(name)
    try:
        return [ipaddress.ip_network(word, strict=False) for word in given]
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} is {' '.join(given)!r}. "
            "List addresses or networks, such as 127.0.0.1,10.0.0.0/8."
        ) from None


def proxies() -> list[str]:
    """The trusted networks, or `*`.

    uvicorn would take anything else for a name, which no peer ever has.
    """
    name = "EIGHTS_TRUSTED_PROXIES"
    return ["*"] if words(name) == ["*"] else [str(network) for network in networks(name)]


def hosts() -> list[str]:
    given = words("EIGHTS_ALLOWED_HOSTS")
    for host in given:
        if not re.fullmatch(r"\*|[A-Za-z0-9.-]+|\[[0-9A-Fa-f:.]+\]", host):
            raise ImproperlyConfigured(
                f"EIGHTS_ALLOWED_HOSTS has {host!r}. "
                "List names such as cards.example.org, with no scheme or port."
            )
    return given


def sender(default: str) -> str:
    value = text("EIGHTS_MAIL_FROM")
    if value and not (value.isprintable() and re.fullmatch(r".+@.+", parseaddr(value)[1])):
        raise ImproperlyConfigured(
            f"EIGHTS_MAIL_FROM is {value!r}. Write it like Card Club <cards@example.org>."
        )
    return value or default


def data_dir() -> Path:
    folder = Path(text("EIGHTS_DATA_DIR") or platformdirs.user_data_dir("eights")).expanduser()
    try:
        # With both of these there is nothing to keep in it.
        if not (text("DATABASE_URL") and text("EIGHTS_SECRET_KEY")):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(folder, error) from error
    return folder.resolve()


def secret_key(folder: Path) -> str:
    if key := text("EIGHTS_SECRET_KEY"):
        return key
    path = folder / "secret_key"
    try:
        if not path.exists():
            # Written aside (with mode 600) and then linked, so that processes which start together
            # all end up reading one whole key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(48))
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, path)
        key = path.read_text(errors="replace").strip()
    except OSError as error:
        raise _unwritable(folder, error) from error
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Delete it, and a new key is made.")
    return key


def public_url() -> SplitResult:
    url = text("EIGHTS_PUBLIC_URL", "http://127.0.0.1:8000").rstrip("/")
    with suppress(ValueError):
        parts = urlsplit(url)
        reachable = parts.hostname and parts.port != 0 and not re.search(r"[@\s]", parts.netloc)
        if parts.scheme in ("http", "https") and reachable and not any(parts[2:]):
            return parts._replace(netloc=parts.netloc.lower())
    raise ImproperlyConfigured(
        f"EIGHTS_PUBLIC_URL is {url!r}. Write it like https://cards.example.org, with no path."
    )


def is_loopback(url: SplitResult) -> bool:
    host = url.hostname or ""
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost" or host.endswith(".localhost")


def database(folder: Path) -> dict[str, Any]:
    # Django closes none: on Postgres, `config.db.postgres.pool` does.
    lasting = {"CONN_MAX_AGE": None}
    if not text("DATABASE_URL"):
        return _sqlite(folder / "eights.sqlite3") | lasting
    config: dict[str, Any] = {}
    # The parsers' own complaints would print the password.
    with warnings.catch_warnings(action="ignore"), suppress(ValueError, ImproperlyConfigured):
        config = _postgres(text("DATABASE_URL"))
    if config.get("ENGINE") != "django.db.backends.postgresql" or not _is_named(config):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name. Unset it for SQLite."
        )
    options = {
        "application_name": "eights",
        "connect_timeout": 2,
        "tcp_user_timeout": 5000,
        "keepalives_idle": 5,
        "keepalives_interval": 2,
    }
    options |= config.get("OPTIONS", {})
    return config | lasting | {"ENGINE": "config.db.postgres", "OPTIONS": options}


def email() -> dict[str, Any] | None:
    return email_url.settings_from(url) if (url := text("EMAIL_URL")) else None


def _postgres(url: str) -> dict[str, Any]:
    """django-environ's reading, but with hosts, ports and `dbname` as libpq has them."""
    # Imported here, since SQLite has no need of it.
    from psycopg import ProgrammingError, conninfo

    config: dict[str, Any] = environ.Env.db_url_config(
        re.sub(r"(://[^/?]*)\?", r"\1/?", url, count=1)
    )
    if hosts := re.match(r"\w+://(?:[^/]*@)?([^/?@]+)[/?]", url):
        try:
            where = conninfo.conninfo_to_dict(f"postgres://{hosts[1]}")
        except ProgrammingError:
            return {}
        config |= {"HOST": where.get("host", ""), "PORT": where.get("port", "")}
    for option, setting in _ALSO_IN_QUERY.items():
        if option in config.get("OPTIONS", {}):
            config[setting] = str(config["OPTIONS"].pop(option))
    return config


def _is_named(config: dict[str, Any]) -> bool:
    return 0 < len(config.get("NAME") or "") < 64 or "service" in config.get("OPTIONS", {})


def _sqlite(path: Path) -> dict[str, Any]:
    import sqlite3  # Here, since a Python that only speaks to Postgres may lack it.

    if sqlite3.sqlite_version_info < MIN_SQLITE:
        raise ImproperlyConfigured(
            f"This Python has SQLite {sqlite3.sqlite_version}, and {MIN_SQLITE[0]}.{MIN_SQLITE[1]} "
            "or later is needed. Use a Python with a newer one, or set DATABASE_URL for Postgres."
        )
    try:
        # The file holds live hands and password hashes, and SQLite would let everyone read it.
        # Never opened once it exists: closing a second handle would drop SQLite's locks.
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise _unwritable(path.parent, error) from error
    options = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
        # On macOS only `fullfsync` waits for the disk itself. Elsewhere it changes nothing.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    }
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path), "OPTIONS": options}


def _unwritable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot use the data folder {folder}: {error.strerror}. Set EIGHTS_DATA_DIR to another."
    )
