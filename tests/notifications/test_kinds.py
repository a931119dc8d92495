"""Unread chat, a declined invitation and tournaments, and each kind's switch and event."""

import pytest

from accounts import outbox
from accounts.mail import queue as mail_queue
from accounts.models import Letter
from accounts.models.user import SWITCHES
from games.models import ChatMessage
from tests.support.decks import stacked
from tests.support.players import PASSWORD, ok, seat_all

ONE_EACH, NOTHING = [1] * 5, [0] * 5
NO_PLAY = stacked("| 4H 4D 5D 6D 7D 9D 10D", "3S", "KC")


@pytest.fixture
def game(heard, ana, ben):
    """A game that does not wait for Ben."""
    made = seat_all([ben, ana], turn_seconds=7 * 86400)
    heard()
    return made


def say(player, game, text="Hello"):
    return ok(player.act(game, "chat", text=text), 201)["number"]


def test_chat_is_told_once_it_has_stayed_unread(heard, clock, game, ana, ben):
    say(ana, game, "Your move soon"), say(ana, game, "I mean it")
    clock.advance(minutes=4)
    assert heard().counts == NOTHING
    clock.advance(minutes=1)
    told = heard()
    for [words] in told.people:
        assert 'with ana. ana wrote: "Your move soon" ana wrote: "I mean it" The table' in words
    assert (told.types, told.programs[0]["data"]["game"]) == (["chat"], game["id"])
    assert "-chat-" in told.letters[0]["List-Unsubscribe"]


def test_a_flood_of_chat_is_one_notice_until_it_is_read_or_a_day_is_silent(
    heard, clock, game, ana, ben
):
    def after(messages, **wait):
        clock.advance(**wait)
        last = [say(ana, game) for _ in range(messages)][-1]
        assert Letter.objects.filter(kind="chat").count() <= 3
        clock.advance(minutes=5)
        return last, heard().counts

    assert after(20)[1] == ONE_EACH
    last, counts = after(2, hours=23)
    assert counts == NOTHING
    ok(ben.act(game, "seen", chat=last))
    assert after(1)[1] == ONE_EACH
    assert after(1, days=1)[1] == ONE_EACH


@pytest.mark.parametrize("how", ["read", "hidden", "blocked", "blocking", "deleted", "own"])
def test_chat_that_is_not_there_to_read_is_not_told(heard, clock, ana, ben, player, how):
    game = seat_all([ben, ana, player("cat")])
    heard()
    number = say(ben if how == "own" else ana, game)
    if how == "read":
        ok(ben.act(game, "seen", chat=number))
    elif how == "hidden":
        ChatMessage.objects.update(hidden=True)
    elif how == "deleted":
        ok(ana.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    elif how != "own":
        blocker, blocked = (ben, ana) if how == "blocking" else (ana, ben)
        ok(blocker.post("me/blocks/", username=blocked.name), 201)
    clock.advance(minutes=5)
    told = heard()
    assert "chat" not in told.types
    assert not any("unread" in words for each in told.people for words in each)


def test_the_message_after_a_read_or_hidden_one_is_told(heard, clock, game, ana, ben):
    read, hidden, _ = (say(ana, game, text) for text in ("Seen", "Rude", "Third"))
    ok(ben.act(game, "seen", chat=read))
    ChatMessage.objects.filter(number=hidden).update(hidden=True)
    clock.advance(minutes=5)
    for [words] in heard().people:
        assert 'with ana. ana wrote: "Third" The table' in words


def test_chat_from_before_a_player_came_holds_no_notice_back(heard, clock, ana, ben):
    game = ana.create(players=3)
    say(ana, game, "Anyone?")
    clock.advance(minutes=1)
    ben.join(game)
    say(ana, game, "Welcome")
    clock.advance(minutes=5)
    assert ['with ana. ana wrote: "Welcome"' in words for words in heard().push] == [True]


def test_chat_stays_text(heard, clock, game, ana):
    say(ana, game, "<!channel> @everyone **b** [a](https://example.org)\n\nPlay: x\u202e")
    say(ana, game, "🂡" * 400)
    clock.advance(minutes=5)
    told = heard()
    assert r"\<!channel\> @everyone \*\*b\*\* \[a\](https\://example.org) Play" in told.discord[0]
    assert "&lt;!channel&gt;" in told.slack[0]
    assert r'example.org) Play: x\u202e"' in told.letters[0].get_content()
    assert told.letters[0]["Subject"] == "Unread chat in Crazy Eights"
    sent = {arrival.path: arrival for arrival in told.sent}
    assert sent["/discord"].json["allowed_mentions"] == {"parse": []}
    assert sent["/slack"].json["unfurl_links"] is False
    assert "🂡…" in told.push[0]


def test_a_host_hears_of_a_declined_invitation(heard, ana, ben):
    game = ben.create(invite=["ana"])
    ana.act(game, "leave")
    told = heard()
    assert told.letters[0]["Subject"] == "ana has declined your invitation to Crazy Eights"
    assert all("ana has declined your invitation, and" in words for [words] in told.people)
    assert told.types == ["declined"]


@pytest.mark.parametrize("how", ["withdrawn", "blocked", "deleted", "came after all"])
def test_an_invitation_that_ends_otherwise_is_not_called_declined(heard, ana, ben, how):
    game = ben.create(invite=["ana"], visibility="public")
    if how == "withdrawn":
        assert ben.http.delete(f"games/{game['id']}/seats/1/").is_success
    elif how == "blocked":
        ok(ana.post("me/blocks/", username="ben"), 201)
    elif how == "deleted":
        ok(ana.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    else:
        ana.act(game, "leave"), ana.join(game)
    assert "decline" in [entry["type"] for entry in ben.log(game)]
    assert heard().counts == NOTHING


def test_a_tournament_reaches_every_channel_and_names_its_games(heard, clock, ana, ben, hook):
    hook(ben, "/older", events=["invitation", "game_over"])
    cup = ok(ana.post("tournaments/", name="Winter Cup"), 201)
    path = f"tournaments/{cup['id']}/"
    ok(ben.post(f"{path}join/")), ok(ana.post(f"{path}join/"))
    ok(ana.post(f"{path}posts/", text="Bring tea"), 201)
    ok(ana.http.patch(path, json={"stages": 7}))
    told = heard()
    assert (told.counts, told.types) == ([2] * 5, ["announcement", "tournament"])
    assert {each["data"]["tournament"] for each in told.programs} == {cup["id"]}
    assert told.programs[0]["data"]["text"].endswith('writes: "Bring tea"')
    assert "/older" not in [arrival.path for arrival in told.sent]
    switches = {each["List-Unsubscribe"].split("token=")[1].split("-")[1] for each in told.letters}
    assert switches == {"announcement", "tournament"}

    ok(ana.post(f"{path}start/"))
    assert 'This is stage 1 of the tournament "Winter Cup".' in heard().push[0]


def test_a_timeout_has_a_switch_of_its_own(heard, clock, ana, ben):
    ok(ben.http.patch("me/", json={"notify": {"clock_low": False, "your_turn": False}}))
    seat_all([ana, ben], turn_seconds=3600, decks=[NO_PLAY], rules={"draw": "once_and_pass"})
    clock.advance(minutes=48)
    assert heard().mail == []
    clock.advance(minutes=12)
    assert [each["Subject"] for each in heard().letters] == ["Your turn timed out in Crazy Eights"]


def test_each_event_that_is_mailed_has_its_switch():
    assert set(outbox.Event) - {"game_started"} == set(SWITCHES) - {"report"}
    assert set(mail_queue.switches.values()) == set(SWITCHES)
    for kind in outbox.briefs.keys() & mail_queue.switches.keys() - {"appeal"}:
        assert outbox.event_of(kind) == mail_queue.switches[kind]
        assert kind in outbox.describers


def test_a_clubs_kinds_have_their_events_and_its_games_name_it(heard, clock, ana, ben):
    club = ok(ana.post("clubs/", name="Tea Room"), 201)
    path = f"clubs/{club['id']}/"
    ok(ben.post(f"{path}join/", invite_code=club["invite_code"]))
    ok(ana.post(f"{path}posts/", text="Welcome"), 201)
    game = ana.create(club=club["id"], players=2, max_rounds=1)
    assert ana.post(f"{path}calls/", game=game["id"]).is_success
    told = heard()
    assert (told.counts, told.types) == ([2] * 5, ["announcement", "club_table"])
    assert {each["data"]["club"] for each in told.programs} == {club["id"]}
    assert "a seat is free. The game is one round. Each turn" in told.push[1]
    ben.join(game)
    heard()
    clock.advance(minutes=5)
    assert all('It is played in the club "Tea Room".' in words for [words] in heard().people)
    ok(ana.http.delete(f"{path}members/ben/"), 204)
    assert heard().types == ["club"]
