"""What is kept between runs: a token for each server, and which server was used last."""

import json
import os
import re
import tempfile
from pathlib import Path
from typing import Any

import platformdirs

from games.terminal.trouble import Trouble


def path() -> Path:
    # platformdirs heeds the variable only on some systems.
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or platformdirs.user_config_dir())
    return folder / "eights" / "play.json"


def last_url() -> str:
    url = _read().get("last_url")
    return url if isinstance(url, str) else ""


def token_for(url: str) -> str:
    token = _tokens().get(url)
    return token if isinstance(token, str) and re.fullmatch(r"[!-~]+", token) else ""


def remember(url: str, token: str) -> None:
    """Saves a server's token. An empty one logs out."""
    tokens = {server: kept for server, kept in (_tokens() | {url: token}).items() if kept}
    try:
        _write({"last_url": url, "tokens": tokens})
    except OSError as error:
        raise Trouble(f"Your login cannot be saved in {path()}: {error.strerror}.") from None


def _tokens() -> dict[str, Any]:
    tokens = _read().get("tokens")
    return tokens if isinstance(tokens, dict) else {}


def _read() -> dict[str, Any]:
    """What was saved. A missing or damaged file only means logging in again."""
    try:
        saved = json.loads(path().read_bytes())
    except (OSError, ValueError):
        return {}
    return saved if isinstance(saved, dict) else {}


def _write(saved: dict[str, Any]) -> None:
    target = path()
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Born with mode 600 and then renamed, so it is never open to others, nor half written.
    handle, name = tempfile.mkstemp(dir=target.parent)
    try:
        with os.fdopen(handle, "w") as file:
            json.dump(saved, file, indent=2)
        Path(name).replace(target)
    finally:
        Path(name).unlink(missing_ok=True)
