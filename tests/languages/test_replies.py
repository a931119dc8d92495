"""Refusals follow Accept-Language, and accounts remember a language."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

import httpx
import pytest
from django.urls import get_resolver
from django.utils import translation

from accounts.limits import Rate
from accounts.limits.counters import too_many
from config.api.errors import as_problem
from config.api.fast_path import ON_THE_LOOP
from config.api.problems import STATUSES, Problem
from config.api.schema.view import _document
from config.languages import NAMES, negotiation
from config.server.middleware import LanguageMiddleware
from games.engine.cards import parse_suit
from games.terminal.api import Api
from games.terminal.trouble import ApiError
from tests.accounts.steps import HOME, call, member, visitor
from tests.api.test_input_sizes import inputs, within
from tests.languages.catalogues import TRANSLATED
from tests.support.decks import SAMPLE, stacked
from tests.support.players import PASSWORD, ok, refused, seat_all

NOT_IN_HAND = {
    "en": "That card is not in your hand.",
    "es": "Esa carta no está en tu mano.",
    "fr": "Cette carte n’est pas dans votre main.",
    "ru": "У вас нет этой карты.",
}
CYRILLIC = re.compile("[А-я]")


def speaks(player, language):
    player.http.headers["Accept-Language"] = language
    return player


def in_russian(method, route, **body):
    return call(method, route, headers={"Accept-Language": "ru"}, **body)


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "en"),
        ("RU", "ru"),
        ("es-MX", "es"),
        ("es-419,es;q=0.9", "es"),
        ("de, fr-CA;q=0.5, ru;q=0.7", "ru"),
        ("en-GB, fr;q=0.9", "en"),
        ("fr, es", "fr"),
        ("de, fr;q=0", "en"),
        ("*", "en"),
        ("*;q=0.1, es;q=0.2", "es"),
        ("de, zh-Hant", "en"),
        ("../../ru", "en"),
        ("ru;q=much", "en"),
        ("\xff;;,=", "en"),
        pytest.param("fr," + "de," * 10_000, "fr", id="a long list"),
        pytest.param("x" * 30_000, "en", id="a long word"),
    ],
)
def test_the_header_chooses_the_language(header, language):
    assert negotiation.asked_for({negotiation.HEADER: header}) == language


def test_a_refusal_changes_its_words_and_nothing_else(sample, ben):
    titles = set()
    for language, detail in NOT_IN_HAND.items():
        reply = speaks(ben, language).act(sample, "moves", "one key", action="play", card="5D")
        problem = refused(reply, 422, "card_not_in_hand")
        assert (problem["detail"], reply.headers["Content-Language"]) == (detail, language)
        assert reply.headers["Vary"] == "Authorization, Accept-Language"
        assert translation.get_language() == "en"
        titles.add(problem["title"])
    assert len(titles) == len(NOT_IN_HAND)


def test_with_no_header_it_is_english_whatever_the_account_or_a_cookie_says(sample, ben):
    ok(ben.http.patch("me/", json={"language": "ru"}))
    ben.http.headers["Cookie"] = "django_language=ru"
    reply = ben.act(sample, "moves", action="play", card="5D")
    assert (reply.json()["detail"], reply.headers["Content-Language"]) == (NOT_IN_HAND["en"], "en")


def test_every_status_has_a_title_in_other_languages():
    with translation.override("ru"):
        for code in STATUSES:
            assert CYRILLIC.search(json.loads(Problem(code, "").response().content)["title"]), code


def test_the_rules_name_a_rank_by_the_letter_on_the_card(ana, ben):
    game = seat_all([ana, ben], decks=[stacked("3C | 4H", "KS")])
    problem = speaks(ben, "ru").act(game, "moves", action="play", card="4H").json()
    assert CYRILLIC.search(problem["detail"])
    assert not re.search("[A-Za-z]", problem["detail"])


def test_the_engine_itself_stays_english():
    with translation.override("ru"), pytest.raises(ValueError, match=r"^Not a suit"):
        parse_suit("cups")


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(1, "1 секунду"), (2, "2 секунды"), (5, "5 секунд"), (11, "11 секунд"), (21, "21 секунду")],
)
def test_russian_counts(seconds, words):
    with translation.override("ru"):
        assert too_many(Rate.CHAT, seconds).detail.endswith(f" {words}.")


def refusals(reader, body, language):
    with translation.override(language):
        try:
            reader.run_validation(body)
        except Exception as error:
            return [text for texts in as_problem(error).extra["errors"].values() for text in texts]
    return []


def test_whatever_a_field_refuses_is_said_in_each_language(db):
    """One reader serves all languages in turn here, as it does in a server."""
    assert get_resolver().url_patterns  # Imports every view.
    values = ("", "?", "x" * 5000, -(10**12), 10**12, 0.5, [], [None], {"?": 1})
    said = {}
    for reader in (each() for each in inputs()):
        for _, _, wrap in within(reader, "", lambda value: value):
            for body in map(wrap, values):
                for place, english in enumerate(refusals(reader, body, "en")):
                    said.setdefault(english, (reader, body, place))
    assert len(said) > 50
    for english, (reader, body, place) in said.items():
        for language in TRANSLATED:
            words = re.sub(r"^(Item \d+: )+", "", english)
            assert words not in refusals(reader, body, language)[place], language


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.parametrize("password", ["1234567", "anabelle1", "someone@example.org", "x" * 300])
def test_a_weak_password_is_refused_in_each_language(db, language, password):
    body = {"username": "anabelle", "email": "someone@example.org", "password": password}
    english, other = (
        call("POST", "accounts/", headers={"Accept-Language": each}, **body).json()["errors"]
        for each in ("en", language)
    )
    assert len(english["password"]) == len(other["password"]) > 0
    assert not set(english["password"]) & set(other["password"])
    assert "username" not in str(other)


@pytest.mark.parametrize(
    ("method", "route", "status"),
    [
        ("GET", "nowhere/", 404),
        ("PUT", "server/", 405),
        ("GET", "me/stream/", 401),
        ("GET", "server/?%00", 400),
    ],
)
def test_refusals_from_outside_a_handler_follow_too(db, method, route, status):
    reply = in_russian(method, route)
    assert (reply.status_code, reply["Content-Language"]) == (status, "ru")
    assert CYRILLIC.search(reply.json()["title"])
    assert CYRILLIC.search(reply.json()["detail"])


def test_a_reply_that_is_no_refusal_says_its_language_if_it_has_words(db):
    reply = in_russian("POST", "auth/login-link/", username="ana")
    assert CYRILLIC.search(ok(reply, 202)["detail"])
    for each in (reply, in_russian("GET", "server/")):
        assert (each["Content-Language"], each["Vary"]) == ("ru", "Authorization, Accept-Language")


def test_the_schema_stays_english_and_lists_the_languages(db):
    _document.cache_clear()  # Or another test's request would have built it.
    reply = visitor(HOME).get("/api/schema/?format=json", headers={"Accept-Language": "ru"})
    assert not CYRILLIC.search(reply.text.replace(NAMES["ru"], ""))
    shapes = reply.json()["components"]["schemas"]
    assert shapes["Language"]["enum"] == list(NAMES)
    assert "language" in shapes["Me"]["required"]


@pytest.mark.parametrize(("on_the_loop", "active"), [(True, "en"), (False, "ru")])
def test_the_fast_path_activates_no_language(rf, on_the_loop, active):
    """It sends only moves that succeed. A thread answers the rest afresh."""
    request = rf.post("/api/v1/", headers={"Accept-Language": "ru"}, **{ON_THE_LOOP: on_the_loop})
    assert LanguageMiddleware(lambda _request: translation.get_language())(request) == active


def test_the_admin_stays_english_also_in_a_refusal_that_it_shares(db, settings):
    settings.LIMITS = "wrong_password=1/15m"
    member("root", is_staff=True)
    form, russian = {"username": "root", "password": "wrong"}, {"Accept-Language": "ru"}
    for expected in ("Please enter the correct", "Too many wrong passwords. Try again in 15 min"):
        page = visitor(HOME).post("/admin/login/", form, headers=russian).text
        assert expected in page
        assert not CYRILLIC.search(page)


@pytest.mark.parametrize(
    ("route", "body"),
    [("accounts/", {"username": "ana", "password": PASSWORD}), ("guests/", {"display_name": "A"})],
)
def test_an_account_starts_in_the_language_of_its_request(db, route, body):
    token = ok(call("POST", route, headers={"Accept-Language": "de, es-MX;q=0.8"}, **body), 201)
    assert ok(in_russian("GET", "me/", token=token["token"]))["language"] == "es"
    assert member("ben").language == "en"


def test_an_account_can_choose_any_language_of_the_server(ana):
    assert ok(ana.get("server/"))["languages"] == ["en", *TRANSLATED]
    assert ok(ana.http.patch("me/", json={"language": " FR"}))["language"] == "fr"
    wrong = refused(ana.http.patch("me/", json={"language": "tlh"}), 400, "invalid")
    assert "en, es, fr, ru" in wrong["errors"]["language"][0]
    assert ok(ana.get("me/export/"))["language"] == "fr"


def test_a_real_server_keeps_each_requests_language_apart(server):
    players = [server.player() for _ in range(4)]
    game, ben = seat_all(players, decks=[SAMPLE]), players[1]

    def refusal(language):
        headers = {"Accept-Language": language} if language != "en" else {}
        move = {"action": "play", "card": "5D"}
        return ben.http.post(f"games/{game['id']}/moves/", json=move, headers=headers).json()

    languages = list(islice(cycle(NOT_IN_HAND), 80))
    with ThreadPoolExecutor(6) as pool:
        details = [problem["detail"] for problem in pool.map(refusal, languages)]
    assert details == [NOT_IN_HAND[language] for language in languages]
    assert speaks(ben, "ru").move(game, "play", "9S")["entries"]


def test_a_request_that_never_reaches_django_is_refused_in_its_language(server):
    headers = {"Accept-Language": "ru", "Cookie": "x" * 33_000}
    reply = httpx.get(f"{server.url}/api/v1/server/", headers=headers)
    assert CYRILLIC.search(refused(reply, 413, "too_large")["detail"])
    assert reply.headers["Content-Language"] == "ru"


@pytest.mark.parametrize(("locale", "russian"), [("ru_RU.UTF-8", True), ("C.UTF-8", False)])
def test_the_terminal_asks_for_the_systems_language(server, monkeypatch, locale, russian):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", locale)
    with pytest.raises(ApiError) as refusal:
        Api(server.url).get("nowhere/")
    assert bool(CYRILLIC.search(str(refusal.value))) == russian
