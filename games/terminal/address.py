"""Servers and games, as people type and paste them."""

import ipaddress
import re
from typing import NamedTuple

import httpx

from games.terminal.trouble import Trouble

DEFAULT_URL = "http://127.0.0.1:8000"
_GAME_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


class Link(NamedTuple):
    game_id: str
    invite_code: str = ""
    server: str = ""
    tournament: bool = False  # Whether the link says that the id is a tournament's.
    club: bool = False  # Likewise.


def server_url(typed: str) -> str:
    """One spelling for each server, because its token is filed under it."""
    text = typed.strip()
    try:
        url = httpx.URL(text if "://" in text else f"http://{text}")
        host = url.host
    except (httpx.InvalidURL, ValueError):
        url, host = httpx.URL(), ""
    sound = re.fullmatch(r"[\w:-]{1,63}(\.[\w:-]{1,63})*\.?", host) and (url.port or 0) < 2**16
    if not sound or url.scheme not in ("http", "https"):
        raise Trouble(f"{typed!r} is not a server's address. Write it like {DEFAULT_URL}.")
    # A password crosses the internet unencrypted only for someone who wrote http://.
    if "://" not in text and not _nearby(host):
        url = httpx.URL(f"https://{text}")
    path = re.sub(r"/api(/v1|/docs)?(/.*)?$", "", url.path).rstrip("/")
    return f"{url.scheme}://{url.netloc.decode()}{path}"


def game_link(typed: str) -> Link | None:
    """Reads a share link, or a game's id with or without an invite code after it."""
    if not (found := _GAME_ID.search(typed)):
        return None
    code = re.match(r"/?(?:\?(?:.*&)?invite_code=|\s+)([\w-]+)", typed[found.end() :])
    server = re.search(r"https?://[^\s#]+", typed[: found.start()])
    url, tournament = server and server_url(server[0]), "tournaments/" in typed[: found.start()]
    club = "clubs/" in typed[: found.start()]
    return Link(found[0].lower(), code[1] if code else "", url or "", tournament, club)


def login_link(typed: str) -> str:
    """The secret in a login link, if that is what was typed."""
    found = re.search(r"#/enter/(\w+)", typed)
    return found[1] if found else ""


def share_link(server: str, game_id: str, invite_code: str | None) -> str:
    return f"{server}/#/games/{game_id}" + (f"?invite_code={invite_code}" if invite_code else "")


def on_this_machine(server: str) -> bool:
    host = httpx.URL(server).host
    return host in ("localhost", "::1") or bool(re.fullmatch(r"127(\.\d+){3}", host))


def same_server(one: str, other: str) -> bool:
    if on_this_machine(one) and on_this_machine(other):
        return httpx.URL(one).port == httpx.URL(other).port
    return httpx.URL(one).netloc == httpx.URL(other).netloc


def _nearby(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return "." not in host or host.endswith((".local", ".localhost"))
