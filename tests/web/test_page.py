import re

import httpx
from playwright.sync_api import expect

from tests.support.postgres import sqlite_run

pytestmark = sqlite_run
PAGES = {
    "rules": "How to play",
    "new": "Set up a table",
    "history": "History",
    "leaderboard": "Leaderboard",
    "tournaments": "Tournaments",
}


def test_the_page_allows_only_its_own_scripts_and_styles(server):
    page = httpx.get(f"{server.url}/")
    policy = dict(
        part.split(" ", 1) for part in page.headers["content-security-policy"].split("; ")
    )
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert policy["script-src"] == policy["style-src"] == policy["connect-src"] == "'self'"
    assert not re.search(r"<style|\sstyle=|\son\w+=|<script(?![^>]* src=)", page.text)


def test_a_page_opens_from_its_address_alone(visit, host):
    """Other tests may find the client loaded already."""
    visitor = visit(host).go()
    for route, title in PAGES.items():
        visitor.page.evaluate("hash => history.replaceState(null, '', hash)", f"#/{route}")
        visitor.page.reload()
        expect(visitor.page).to_have_title(f"{title} · Crazy Eights")


def test_the_browser_refuses_to_turn_text_into_markup(visit):
    page = visit().go("rules")
    page.sees("How to play")
    attempt = "() => { try { document.body.innerHTML = '<b>x</b>' } catch (e) { return e.name } }"
    assert page.page.evaluate(attempt) == "TypeError"
    page.excuse("TrustedHTML")


def test_every_card_is_named_and_has_its_number_of_pips(visit):
    page = visit().go("rules").page
    drawn = page.evaluate("""async () => {
        const main = document.querySelector("script[type=module]").src;
        const { cardFace } = await import(new URL("cards/faces.js", main));
        const ranks = [..."A23456789JQK", "10"];
        const faces = ranks.flatMap((rank) => [..."CDHS"].map((suit) => cardFace(rank + suit)));
        const shapes = (face) => [...face.querySelectorAll("use")].map((use) => use.href.baseVal);
        return faces.map((face) => [face.ariaLabel, shapes(face)]);
    }""")
    numbers = ["Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"]
    assert len(dict(drawn)) == 52
    for name, shapes in drawn:
        rank, suit = name.split(" of ")
        corners = 2
        pips = numbers.index(rank) + 1 if rank in numbers else 2
        assert shapes.count(f"#{suit}") == corners + pips, name
        assert shapes.count(f"#court-{rank[0]}") == (0 if rank in numbers else 2), name
