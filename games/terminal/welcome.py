"""Finding the server, and getting in: by a password or a link, by registering, or as a guest."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from games.terminal import address, logins
from games.terminal.about import About
from games.terminal.api import Api, Json
from games.terminal.screen import Screen
from games.terminal.trouble import ApiError, Trouble

_IDLE = (
    "You are a guest, and this computer holds your only login. A guest with no open game, no club "
    'and no confirmed address is deleted after 90 days away. "keep NAME" makes a full account.'
)
_AT_STAKE = (
    "You are a guest. Without a confirmed address or another device that is logged in, you lose "
    'this account and its games for good. "keep NAME" would give it a password.'
)
IF_A_GUEST = (
    "If this is a guest's account, with no confirmed address and no other device, it is lost for "
    "good with this login."
)


class Offer(NamedTuple):
    """What a server offers a newcomer."""

    registration: str
    mail: bool
    guests: bool
    about: About


def greet(api: Api) -> Offer:
    """Makes sure of the server before any secret is sent to it."""
    try:
        server = api.get("server/")
    except ApiError as refusal:
        if refusal.code != "not_found":
            raise
        server = {}
    if not isinstance(server.get("registration"), str):
        raise api.stranger()
    mail, guests = bool(server.get("mail")), bool(server.get("guests"))
    return Offer(server["registration"], mail, guests, About.of(server))


def enter(api: Api, screen: Screen, offer: Offer) -> str:
    """Gives the player's name, once `api` has a token that works."""
    if api.token:
        username = api.get("me/")["username"]
    else:
        login = _ask_until_in(api, screen, offer)
        api.token, username = login["token"], login["username"]
    _remember(api, screen)
    return str(username)


def follow(api: Api, screen: Screen, secret: str) -> None:
    """Logs in by the link that the program was started with, in place of any earlier login."""
    owner = api.post("auth/login-link/check/", token=secret)
    if api.token and not may_end_login(api, screen, f"Log in as {owner['username']} instead?"):
        return
    api.token = api.post("auth/login-link/confirm/", token=secret)["token"]


def may_end_login(api: Api, screen: Screen, question: str) -> bool:
    """Asks first if the login is a guest's, or if the server cannot say whose it is."""
    try:
        if not api.get("me/")["guest"]:
            return True
        screen.say(_AT_STAKE, "yellow")
    except Trouble as trouble:
        if isinstance(trouble, ApiError) and trouble.code == "not_authenticated":
            return True
        screen.say(f"{trouble} {IF_A_GUEST}", "yellow")
    return screen.confirm(question)


def forget(api: Api, screen: Screen) -> None:
    api.token = ""
    _remember(api, screen)


def log_out(api: Api, screen: Screen) -> None:
    try:
        with suppress(ApiError):
            api.post("auth/logout/")
    except Trouble as trouble:
        screen.say(f"{trouble} This computer forgets your login, but it stays valid.", "yellow")
    forget(api, screen)
    screen.say("You are logged out.")


def _remember(api: Api, screen: Screen) -> None:
    try:
        logins.remember(api.url, api.token)
    except Trouble as trouble:
        screen.say(str(trouble), "yellow")


def _ask_until_in(api: Api, screen: Screen, offer: Offer) -> Json:
    if api.url.startswith("http:") and not address.on_this_machine(api.url):
        screen.say("This connection is not encrypted: others could read your password.", "yellow")
    offer.about.show_pages(screen)
    if offer.registration == "closed":
        screen.say("This server takes no new accounts, so log in.")
    screen.say("You can paste a login link, from Settings in a browser or from a mail.", "dim")
    if offer.guests:
        screen.say("Type g to play as a guest, with only a name.", "dim")
    while True:
        try:
            return _try_a_way(api, screen, offer)
        except Trouble as trouble:
            screen.say(str(trouble), "yellow")


def _try_a_way(api: Api, screen: Screen, offer: Offer) -> Json:
    typed = "l" if offer.registration == "closed" else screen.ask("Log in or register? [l/r] ")
    answer = typed.lower()
    if address.login_link(typed):
        return _use_link(api, typed)
    if answer.startswith(("r", "new", "sign up", "signup")):
        return _register(api, screen, offer)
    if answer in ("g", "guest"):
        return _as_guest(api, screen, offer)
    if answer in ("q", "quit", "exit"):
        raise EOFError
    if not answer.startswith(("l", "sign")):
        raise Trouble("Type l if you have an account here, or r to make one.")
    if address.login_link(name := _ask(screen, "Name: ")):
        return _use_link(api, name)
    return api.post("auth/login/", username=name, password=_ask_secret(screen))


def _use_link(api: Api, link: str) -> Json:
    if not address.same_server(server := address.server_url(link), api.url):
        raise Trouble(f'That link is for {server}. Start again with "eights play --url" and it.')
    return api.post("auth/login-link/confirm/", token=address.login_link(link))


def _as_guest(api: Api, screen: Screen, offer: Offer) -> Json:
    code = _ask(screen, "The club's code: ") if offer.registration == "code" else ""
    login = api.post("guests/", display_name=_ask(screen, "Your name: "), code=code)
    screen.say(_IDLE)
    return login


def _register(api: Api, screen: Screen, offer: Offer) -> Json:
    """Registers an account. After a refusal, only what was wrong is asked for again."""
    questions: dict[str, Callable[[], str]] = {
        "code": lambda: _ask(screen, "The club's code: ") if offer.registration == "code" else "",
        "username": lambda: _ask(screen, "Choose a name: "),
        "password": lambda: new_password(screen),
        "email": lambda: (
            screen.ask("E-mail, for turn reminders (optional): ") if offer.mail else ""
        ),
    }
    answers = {field: ask() for field, ask in questions.items()}
    while True:
        try:
            return api.post("accounts/", **answers)
        except ApiError as refusal:
            faults = refusal.errors
            if refusal.code == "username_taken":
                faults = {"username": [str(refusal)]}
            elif refusal.code == "registration_closed" and offer.registration == "code":
                faults = {"code": [str(refusal)]}
            if not faults.keys() & questions.keys():
                raise
            for field in (field for field in questions if field in faults):
                screen.say(" ".join(faults[field]), "yellow")
                answers[field] = questions[field]()


def new_password(screen: Screen) -> str:
    while True:
        password = _ask_secret(screen, "Choose a password (8 characters or more): ")
        if password == _ask_secret(screen, "The password again: "):
            return password
        screen.say("The two passwords differ.", "yellow")


def _ask_secret(screen: Screen, prompt: str = "Password: ") -> str:
    return _ask(screen, prompt, secret=True)


def _ask(screen: Screen, prompt: str, secret: bool = False) -> str:
    while not (answer := screen.ask(prompt, secret)):
        pass
    return answer
