"""Which language the client speaks, how it is changed, and what follows it."""

import gettext
from datetime import datetime

from babel.dates import format_date
from playwright.sync_api import expect

from config.languages import LOCALE
from tests.support.decks import QUICK, QUICK_MOVES, stacked
from tests.support.players import ok, seat_all
from tests.support.postgres import sqlite_run
from tests.web.visitor import PHONE

pytestmark = sqlite_run

FETCHED_CATALOGUES = """() => performance.getEntriesByType("resource")
    .flatMap(({ name }) => name.match(/\\/languages\\/(\\w+)\\.json$/)?.[1] ?? [])"""


def in_(language, english):
    words = gettext.translation("client", LOCALE, [language]).gettext(english)
    assert words != english
    return words


def speaks(visitor, language):
    expect(visitor.page.locator("html")).to_have_attribute("lang", language)
    visitor.page.locator("main:not([inert]) h1").wait_for(state="attached")
    assert visitor.page.evaluate(FETCHED_CATALOGUES) == ([] if language == "en" else [language])


def switch(visitor, own_name):
    visitor.page.locator("[popovertarget=languages]").click()
    visitor.link(own_name).click()


def test_a_browser_whose_language_tag_is_malformed_gets_its_page(visit):
    visitor = visit(fresh=True)
    visitor.context.add_init_script(
        "Object.defineProperty(navigator, 'languages', { value: ['en-US@posix'] })"
    )
    speaks(visitor.go(), "en")


def test_an_invitation_opens_in_the_browsers_language_and_anyone_can_switch(visit, host):
    game = host.create(players=3, visibility="private")
    invitation = f"games/{game['id']}?invite_code={game['invite_code']}"
    visitor = visit(screen=PHONE, locale="ru-RU").go(invitation)
    speaks(visitor, "ru")
    expect(visitor.field(in_("ru", "Your name"))).to_be_visible()
    visitor.page.locator("[popovertarget=languages]").click()
    visitor.check_access()
    visitor.link("English").click()
    speaks(visitor, "en")
    expect(visitor.page).to_have_url(f"{visitor.url}/#/{invitation}")

    switch(visitor, "Français")
    speaks(visitor, "fr")
    visitor.page.reload()
    speaks(visitor, "fr")
    visitor.field(in_("fr", "Your name")).fill("Zoé")
    with visitor.page.expect_response("**/join/") as joined:
        visitor.page.keyboard.press("Enter")
    assert joined.value.request.headers["accept-language"] == "fr"
    login = joined.value.request.headers["authorization"]
    assert ok(host.http.get("me/", headers={"Authorization": login}))["language"] == "fr"


def test_the_switch_sets_the_accounts_language_and_another_device_follows(visit, host):
    visitor = visit(host, locale="de-DE").go("rules")
    speaks(visitor, "en")
    switch(visitor, "Español")
    speaks(visitor, "es")
    assert ok(host.get("me/"))["language"] == "es"
    other = visit(host, locale="fr-FR")
    other.page.goto(f"{other.url}/#/rules", wait_until="commit")
    speaks(other, "es")


def test_logging_in_brings_the_accounts_language(visit, host):
    ok(host.http.patch("me/", json={"language": "ru"}))
    visitor = visit(fresh=True).go()
    visitor.log_in(host.name)
    speaks(visitor, "ru")


def test_an_account_in_english_is_asked_before_its_mail_changes(visit, host, guest):
    visitor = visit(host, PHONE, locale="ru-RU").go("rules")
    question = visitor.page.locator(".language-question")
    expect(question).to_be_visible()
    visitor.check_access()
    visitor.sit(game := seat_all([host, guest]))
    expect(visitor.page.locator(".hand")).to_be_in_viewport(ratio=0.99)
    ok(guest.act(game, "resign"))
    assert ok(host.get("me/"))["language"] == "en"
    with visitor.page.expect_navigation():
        question.get_by_role("button", name="Русский").click()
    assert ok(host.get("me/"))["language"] == "ru"


def test_the_client_speaks_english_if_its_catalogue_does_not_come(visit):
    visitor = visit(locale="ru-RU")
    visitor.page.route("**/languages/ru.json", lambda route: route.abort())
    visitor.go("rules").sees("How to play", "h1")
    expect(visitor.page.locator("html")).to_have_attribute("lang", "en")
    visitor.excuse("ERR_FAILED")


def test_russian_counts_and_names_cards_and_writes_dates_and_numbers(visit, host, guest):
    ok(host.http.patch("me/", json={"language": "ru"}))
    visitor = visit(host, PHONE, locale="ru-RU", timezone_id="UTC")
    tally = visitor.page.locator('[data-seat="1"] .tally .unseen')

    game = seat_all([host, guest], decks=[QUICK], rules={"target_score": 1})
    visitor.sit(game)
    for moves, words in ((slice(2), "5 карт"), (slice(2, 5), "2 карты"), (slice(5, 7), "1 карта")):
        for seat, card in QUICK_MOVES[moves]:
            [host, guest][seat].move(game, "play", card)
        expect(tally).to_have_text(words)
    top = visitor.page.locator(".discard .card").last
    expect(top).to_have_accessible_name("валет треф", ignore_case=True)
    expect(top.locator("text").first).to_have_text("В")
    ok(guest.act(game, "resign"))

    # Each draw goes on to the next spade.
    stock = "2H 4H 5H 2S  6H 7H 9H 10H JH QH KH AH 2D 4S"
    game = seat_all([host, guest], decks=[stacked("|", "3S", stock)])
    visitor.sit(game)
    for words in ("11 карт", "21 карта"):
        guest.move(game, "draw")
        expect(tally).to_have_text(words)

    ok(guest.act(seat_all([host, guest]), "resign"))
    visitor.go("history").sees("100 %", ".figures")
    joined = datetime.fromisoformat(ok(host.get(f"users/{host.name}/"))["joined_at"])
    visitor.sees(format_date(joined, "d MMM y", "ru"), ".person.large")


def test_a_replays_buttons_keep_to_one_row_in_spanish(visit, host, guest):
    ok(host.http.patch("me/", json={"language": "es"}))
    ok(guest.act(game := seat_all([host, guest]), "resign"))
    visitor = visit(host, PHONE, locale="es").go(f"games/{game['id']}/replay")
    buttons = visitor.page.locator(".transport .button")
    expect(buttons).to_have_count(5)
    assert len({button.bounding_box()["y"] for button in buttons.all()}) == 1
