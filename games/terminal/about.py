"""What the server's operator has to say: its name, a banner, its pages and a contact."""

from typing import NamedTuple, Self

from games.terminal.api import Json
from games.terminal.screen import Screen
from games.terminal.words import printable


class About(NamedTuple):
    name: str
    banner: str
    pages: list[str]

    @classmethod
    def of(cls, server: Json) -> Self:
        pages = [f"{page['title']}: {page['url']}" for page in server.get("pages", [])]
        if server.get("contact"):
            pages.append(f"Contact: {server['contact']}")
        name = printable(server.get("name", "Crazy Eights"))
        return cls(name, printable(server.get("banner") or ""), list(map(printable, pages)))

    def show_banner(self, screen: Screen) -> None:
        if self.banner:
            screen.say(self.banner, "yellow")

    def show_pages(self, screen: Screen) -> None:
        for line in self.pages:
            screen.say(line)
