"""Whatever the server sends a player, or keeps for them, is in their account's language."""

import ast
import re
from datetime import datetime, timedelta
from itertools import chain
from zoneinfo import ZoneInfo

import pytest
from django.utils import translation
from django.utils.translation import trans_real

from accounts import outbox
from accounts.mail import queue as mail_queue
from accounts.models import Appeal, Notice, Receiver, User
from accounts.models.letter import ADDRESS_CHANGED, LOGIN_LINK, PASSWORD_CHANGED
from accounts.provider.identities import LINKED
from games.bots.levels import Level
from games.moderation.services import appeals, chat, players, renaming, results, rights
from games.notifications.messages import phrases
from games.store.table import Place
from games.tournaments.models import Entrant
from tests.languages import extraction
from tests.support.decks import QUICK, QUICK_MOVES, stacked
from tests.support.players import ok, seat_all
from tests.tournaments import steps

MADE_UP = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "αβψδεφγηιξκλμνοπϙρστθωςχυζ" * 2
)
# Links, commands, usernames, and what a webhook answered.
NOT_WORDS = re.compile(r"http\S+|curl .*|\b(ana|ben|player-\d+|UTC|410 Gone|204 No Content)\b")


def speak(player, language):
    ok(player.http.patch("me/", json={"language": language}))


def notices_of(player, **headers):
    return [each["text"] for each in ok(player.http.get("me/notices/", headers=headers))["results"]]


def disguised(text):
    words = text.rpartition("\x04")[2]  # After its context.
    if text.startswith("date format"):
        return words
    return re.sub(r"(\{\w+\})|\w+", lambda found: found[1] or found[0].translate(MADE_UP), words)


@pytest.fixture
def made_up(monkeypatch):
    """Makes "ru" a language with no Latin letter, in just the texts that a translator is given."""
    given = {
        (f"{text.context}\x04" if text.context else "")
        + (text.id[0] if text.pluralizable else text.id)
        for text in extraction.texts("django")
        if text.id
    }
    russian = trans_real.translation("ru")
    djangos = russian.gettext  # It has the names of days and months.
    monkeypatch.setattr(
        russian, "gettext", lambda text: disguised(text) if text in given else djangos(text)
    )
    monkeypatch.setattr(
        russian, "ngettext", lambda one, many, count: disguised(one) if one in given else one
    )


@pytest.fixture
def worded(monkeypatch):
    """The kinds that have been given words, of mail and of the other channels."""
    found = {"mail": set(), "brief": set()}

    def noting(channel, kind, compose):
        def noted(user, context):
            if message := compose(user, context):
                found[channel].add(kind)
            return message

        return noted

    for channel, composers in (("mail", mail_queue.composers), ("brief", outbox.briefs)):
        for kind, compose in composers.items():
            monkeypatch.setitem(composers, kind, noting(channel, kind, compose))
    return found


def tables(clock, ana, ben):
    """Each of these scenes pauses wherever something is to be sent to Ben."""
    rules = {"hand_size": 5, "skip_rank": "J", "penalty": "stack", "scoring": "lowest_wins"}
    game = ana.create(invite=["ben"], rules=rules, max_rounds=3, time_limit_seconds=90061)
    yield
    ben.act(game, "leave"), ana.act(ben.create(invite=["ana"]), "leave")
    yield
    game = seat_all([ben, ana], bots=["easy"], turn_seconds=3600, decks=[QUICK])
    yield
    ok(ana.act(game, "resign")), ok(ana.act(game, "chat", text="Пока"), 201)
    for minutes in (0, 5, 43, 12):
        clock.advance(minutes=minutes)
        yield
    ok(ben.act(game, "resign"))
    yield


def clubs(clock, ana, ben):
    club = ok(ana.post("clubs/", name="Чай"), 201)
    path = f"clubs/{club['id']}/"
    ok(ben.post(f"{path}join/", invite_code=club["invite_code"]))
    ok(ana.post(f"{path}posts/", text="Привет"), 201)
    assert ana.post(f"{path}calls/", game=ana.create(club=club["id"])["id"]).is_success
    yield
    ok(ana.http.delete(f"{path}members/ben/"), 204)
    outbox.post(
        "club_owner", [ben.user.pk], {"club": ok(ben.post("clubs/", name="Мой"), 201)["id"]}
    )
    yield


def tournaments(clock, ana, ben):
    def tell(kind, **context):
        outbox.post(kind, [ben.user.pk], {"tournament": cup["id"], **context})

    cup = steps.announce(ana, [ana, ben], name="Кубок", stages=1)
    ok(ana.post(steps.path(cup, "posts"), text="Привет"), 201)
    ok(steps.patch(ana, cup, description="Новое"))
    ok(ana.post(steps.path(cup, "start")))
    ok(ana.post(steps.path(cup, "adjustments"), username="ben", points=1.5, reason="Так"), 201)
    for kind in ("bye", "stage", "readmitted", "forfeit"):
        tell(f"tournament_{kind}", stage=1)
    yield
    steps.resign(ana, cup)
    steps.run_worker()
    yield
    for state in ("dropped", "removed"):
        Entrant.objects.filter(user=ben.user).update(state=state)
        tell(f"tournament_{state}")
        yield


def account(clock, ana, ben):
    ended = dict.fromkeys(("logins", "tokens", "webhooks", "browsers"), 1)
    for kind, context in {
        mail_queue.RESET: {},
        LOGIN_LINK: {"next": ""},
        PASSWORD_CHANGED: ended,
        ADDRESS_CHANGED: {"removed": True},
        LINKED: {},
    }.items():
        outbox.post(kind, [ben.user.pk], context, outbox.BY_MAIL)
    yield
    User.objects.filter(pk=ben.user.pk).update(email_confirmed=False)
    outbox.post(mail_queue.CONFIRM, [ben.user.pk], {}, outbox.BY_MAIL)
    yield
    User.objects.filter(pk=ben.user.pk).update(email_confirmed=True)


def moderation(clock, ana, ben, judge):
    game = seat_all([ana, ben], rated=True)
    ok(ana.act(game, "resign"))
    results.void(judge, game["id"], "Так")
    for close in (chat.resolve, chat.dismiss):
        close(judge, ok(ben.post("reports/", reason="Так", username="ana"), 201)["id"], "Так")
    players.warn(judge, ben.user.pk, "Так")
    for impose in (players.mute, players.suspend):
        for until, decide in (
            (clock.now + timedelta(days=1), appeals.refuse),
            (None, appeals.grant),
        ):
            impose(judge, ben.user.pk, until, "Так")
            ok(ben.post("me/appeal/", text="Так"), 201)
            decide(judge, Appeal.objects.latest("id").pk, "Так")
    renaming.rename(judge, ben.user.pk, "Так")
    outbox.post("notice", [ben.user.pk], {"notice": ben.user.notices.latest("id").pk})
    yield
    rights.appoint(ben.user.pk, "Так")
    ok(ana.post("reports/", reason="Так", username="cat"), 201)
    players.mute(judge, ana.user.pk, None, "Так")
    ok(ana.post("me/appeal/", text="Так"), 201)
    outbox.post("appeal", [ben.user.pk], {"appeal": Appeal.objects.latest("id").pk})
    yield


def receivers(listener, hook, ben):
    slack = Receiver.objects.get(format="slack")
    ok(ben.post(f"me/webhooks/{slack.pk}/test/"), 202)
    gone = hook(ben, "/gone")
    listener.replies["/gone"] = 410
    ok(ben.post(f"me/webhooks/{gone['id']}/test/"), 202)
    yield
    yield


def test_no_kind_of_message_has_an_english_word_left(
    made_up, worded, heard, clock, settings, listener, hook, player, ana, ben
):
    settings.CONTACT = "Иван"
    judge = player("root", is_staff=True, is_superuser=True).user
    player("cat")
    speak(ben, "ru")
    texts = []
    for _ in chain(
        *(scene(clock, ana, ben) for scene in (tables, clubs, tournaments, account)),
        receivers(listener, hook, ben),
        moderation(clock, ana, ben, judge),
    ):
        told = heard()
        texts += [f"{each['Subject']}\n{each.get_content()}" for each in told.letters]
        texts += [*told.titles, *told.push, *told.discord, *told.slack]
        texts += [each["data"].get("text", "") for each in told.programs]
        assert {each["type"] for each in told.programs} <= {*outbox.Event, outbox.TEST}
    texts += notices_of(ben)
    for webhook in ok(ben.get("me/webhooks/"))["results"]:
        deliveries = ok(ben.get(f"me/webhooks/{webhook['id']}/deliveries/"))["results"]
        texts += [each["outcome"] or "" for each in deliveries]

    ours = [NOT_WORDS.sub("", text.replace(settings.SERVER_NAME + ": ", "")) for text in texts]
    assert set(re.findall(".*[A-Za-z].*", "\n".join(ours))) == set()
    assert worded == {"mail": set(mail_queue.composers), "brief": set(outbox.briefs)}


def test_no_sentence_of_a_message_is_left_unmarked():
    """It finds those in branches that the test above does not take."""
    marked = {
        form
        for text in extraction.texts("django")
        for form in (*(text.id if text.pluralizable else [text.id]), text.context)
    }
    files = [
        file
        for file in extraction.sources("django")
        if {"messages", "messages.py", "notice_texts.py", "outcomes.py", "mime.py"} & {*file.parts}
    ]
    assert len(files) > 15
    for file in files:
        nodes = list(ast.walk(ast.parse(file.read_text())))
        for_programmers = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for_programmers |= {node.msg for node in nodes if isinstance(node, ast.Assert)}
        strings = {
            str(node.value)
            for node in nodes
            if isinstance(node, ast.Constant) and node not in for_programmers
        }
        assert {text for text in strings if re.search("[a-z] [a-z]", text)} <= marked, file


@pytest.mark.parametrize("level", Level)
def test_each_bot_has_a_name(level):
    place = Place(bot=level)
    assert (phrases.name(place), phrases.subject(place)) == (f"the {level} bot", f"The {level} bot")


@pytest.mark.parametrize(
    ("moves", "draws", "held"),
    [
        (8, 0, "1 карта"),
        (6, 0, "2 карты"),
        (2, 0, "5 карт"),
        (0, 4, "11 карт"),
        (0, 14, "21 карта"),
    ],
)
def test_russian_mail_counts_cards(mail, clock, ana, ben, moves, draws, held):
    speak(ben, "ru")
    seated = [ana, ben]
    # A draw goes on until a card fits, and of these only the last does.
    stock = [*[rank + suit for rank in "A245679" for suit in "HD"][: draws - 1], "4S"]
    deck = stacked("3C 4C 5C 6C 7C 9C 8D | QS QH QD QC KC JC 10C", "3S", " ".join(stock))
    game = seat_all(seated, decks=[deck if draws else QUICK])
    for seat, card in QUICK_MOVES[:moves]:
        seated[seat].move(game, "play", card)
    if draws:
        ben.move(game, "draw")
    clock.advance(minutes=5)
    [letter] = mail()
    assert f" У вас {held}." in letter.get_content()
    assert letter["Subject"].startswith("Ваш ход")


def test_each_reader_gets_their_own_language_whatever_is_active(made_up, mail, player, ana):
    languages = ["ru", "en", "ru", "en"]
    readers = [
        player(
            f"reader{number}", email=f"{number}@example.org", email_confirmed=True, language=code
        )
        for number, code in enumerate(languages)
    ]
    ana.http.headers["Accept-Language"] = "fr"
    ana.create(players=5, invite=[reader.name for reader in readers])
    with translation.override("es"):
        letters = sorted(mail(), key=lambda letter: letter["To"])
        assert translation.get_language() == "es"
    english = "{name} invites you to Crazy Eights"
    assert [letter["Content-Language"] for letter in letters] == languages
    assert [letter["Subject"] for letter in letters] == [
        subject.format(name="ana") for subject in (disguised(english), english) * 2
    ]


def test_headers_in_any_script_travel_as_ascii(made_up, mail, settings, ana, ben):
    settings.SERVER_NAME = "Восьмёрки у бабушки"
    settings.DEFAULT_FROM_EMAIL = f"{settings.SERVER_NAME} <eights@example.org>"
    speak(ben, "ru")
    ok(ana.http.patch("me/", json={"display_name": "Анна Петровна"}))
    ana.create(invite=["ben"])
    [letter] = mail()
    subject = disguised("{name} invites you to Crazy Eights").format(name="Анна Петровна (@ana)")
    assert letter["Subject"] == f"[{settings.SERVER_NAME}] {subject}"
    assert letter["From"].addresses[0].display_name == settings.SERVER_NAME
    assert letter.raw.isascii()
    # RFC 2047 allows a line that has an encoded word 76 characters.
    folded = re.search(rb"^Subject:.*(\n .*)*", letter.raw, re.MULTILINE)[0].splitlines()
    assert max(map(len, folded)) <= 76


def test_a_notice_is_read_in_the_accounts_present_language(made_up, clock, player, ben):
    judge = player("root", is_staff=True, is_superuser=True).user
    warned = "A moderator has warned you."
    earlier = "A moderator has muted you until 2999-01-01 00:00 UTC. You can play, but not chat."
    Notice.objects.create(user=ben.user, kind="muted", text=earlier)
    with translation.override("ru"):
        players.warn(judge, ben.user.pk, "Be patient")
        players.mute(
            judge, ben.user.pk, datetime(2999, 1, 1, 3, tzinfo=ZoneInfo("Europe/Moscow")), "Rude"
        )
    assert notices_of(ben, **{"Accept-Language": "ru"}) == [earlier, warned, earlier]
    speak(ben, "ru")
    muted = disguised(earlier.replace("2999-01-01 00:00", "{time}"))
    expected = [muted.format(time="2999-01-01 00:00"), disguised(warned), earlier]
    assert notices_of(ben) == expected
    assert [each["text"] for each in ok(ben.get("me/export/"))["notices"]] == expected[::-1]
