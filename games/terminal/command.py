"""`eights play`: its arguments, and every way in which it ends."""

import argparse
import io
import signal
import sys
from collections.abc import Sequence

from rich.text import Text

from games.terminal import address, faces, logins, welcome
from games.terminal.api import Api
from games.terminal.screen import Screen
from games.terminal.session import LoggingOut, Session
from games.terminal.trouble import ApiError, Trouble, Unreachable
from games.terminal.words import printable

_GOODBYE = "Goodbye. Any games of yours go on, and their clocks keep running."


def main(argv: Sequence[str]) -> int:
    options = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # As an exception, so that the terminal is put back.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        return _play(options.url, options.plain)
    except EOFError:
        print(_GOODBYE)
        return 0
    except KeyboardInterrupt:
        print(_GOODBYE)
        return 128 + signal.SIGINT
    except Unreachable as trouble:
        return _fail(f'{trouble} Give another with --url, or start one with "eights serve".')
    except Trouble as trouble:
        return _fail(str(trouble))
    except (LookupError, TypeError, ValueError) as error:
        # Never `repr`, which for a text that cannot be encoded shows all of it, password included.
        cause = f"{type(error).__name__}: {error}"
        return _fail(f"This client cannot read the server's answer ({cause}). Is it up to date?")
    except OSError as error:
        return _fail(f"The terminal cannot be used: {error.strerror}.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="eights play", description="Play in the terminal.")
    parser.add_argument(
        "--url",
        help=f"the server, or a link (the last server used, else {address.DEFAULT_URL})",
    )
    parser.add_argument(
        "--plain", action="store_true", help="print lines and redraw nothing, for a screen reader"
    )
    return parser


def _play(typed_url: str | None, plain: bool) -> int:
    url = address.server_url(typed_url or logins.last_url() or address.DEFAULT_URL)
    link = address.game_link(typed_url or "")
    screen = Screen(plain)
    api = Api(url, lambda: screen.say("No answer yet. Trying again...", "yellow"))
    offer = welcome.greet(api)
    with screen.opened():
        eights = faces.spread(["8S", "8H", "8C", "8D"])
        screen.say(Text.assemble(eights, (f"  {offer.about.name}", "bold"), (f" at {url}", "dim")))
        offer.about.show_banner(screen)
        api.token = logins.token_for(api.url)
        if secret := address.login_link(typed_url or ""):
            welcome.follow(api, screen, secret)
        return _stay(api, screen, offer, f"open {typed_url}" if link else "")


def _stay(api: Api, screen: Screen, offer: welcome.Offer, first_command: str) -> int:
    while True:
        try:
            Session(api, screen, welcome.enter(api, screen, offer)).run(first_command)
        except LoggingOut:
            welcome.log_out(api, screen)
            return 0
        except ApiError as refusal:
            if not refusal.shuts_out:
                raise
            if not _come_back(api, screen, refusal):
                return 1


def _come_back(api: Api, screen: Screen, refusal: ApiError) -> bool:
    """Whether to log in afresh. A suspended account keeps its token unless its owner says."""
    screen.say(str(refusal), "yellow")
    if refusal.code != "suspended":
        welcome.forget(api, screen)
        return True
    screen.say(welcome.IF_A_GUEST, "dim")
    if screen.confirm("You can appeal for this account on the server's web page. Log out of it?"):
        welcome.log_out(api, screen)
    return not api.token


def _fail(sentence: str) -> int:
    print(printable(sentence), file=sys.stderr)
    return 1
