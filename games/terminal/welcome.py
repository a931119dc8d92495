"""Finding the server, and logging in or registering."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from games.terminal import address, logins
from games.terminal.about import About
from games.terminal.api import Api, Json
from games.terminal.screen import Screen
from games.terminal.trouble import ApiError, Trouble


class Offer(NamedTuple):
    """What a server offers a newcomer."""

    registration: str
    mail: bool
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
    return Offer(server["registration"], bool(server.get("mail")), About.of(server))


def enter(api: Api, screen: Screen, offer: Offer) -> str:
    """Gives the player's name, once `api` has a token that works."""
    if api.token:
        username = api.get("me/")["username"]
    else:
        login = _ask_until_in(api, screen, offer)
        api.token, username = login["token"], login["username"]
    _remember(api, screen)
    return str(username)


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
    while True:
        try:
            if offer.registration != "closed" and _is_new(screen):
                return _register(api, screen, offer)
            username = _ask(screen, "Name: ")
            return api.post("auth/login/", username=username, password=_ask_secret(screen))
        except Trouble as trouble:
            screen.say(str(trouble), "yellow")


def _is_new(screen: Screen) -> bool:
    while True:
        answer = screen.ask("Log in or register? [l/r] ").lower()
        if answer.startswith(("r", "new", "sign up", "signup")):
            return True
        if answer.startswith(("l", "sign")):
            return False
        if answer in ("q", "quit", "exit"):
            raise EOFError
        screen.say("Type l if you have an account here, or r to make one.", "yellow")


def _register(api: Api, screen: Screen, offer: Offer) -> Json:
    """Registers an account. After a refusal, only what was wrong is asked for again."""
    questions: dict[str, Callable[[], str]] = {
        "code": lambda: _ask(screen, "The club's code: ") if offer.registration == "code" else "",
        "username": lambda: _ask(screen, "Choose a name: "),
        "password": lambda: _new_password(screen),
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


def _new_password(screen: Screen) -> str:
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
