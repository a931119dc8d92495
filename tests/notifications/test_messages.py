import re
from datetime import datetime, timedelta

import pytest
from django.contrib.auth.models import Permission

from accounts import outbox
from accounts.models import Letter
from games.models import Seat
from tests.support.clock import work
from tests.support.decks import QUICK, SAMPLE, stacked, win_quickly
from tests.support.players import ok, seat_all


def subjects(messages):
    return [message["Subject"] for message in messages]


def test_an_invitation_goes_to_confirmed_addresses_only(mail, ana, ben, player):
    player("cat", email="cat@example.org")
    game = ana.create(invite=["ben", "cat"])
    [letter] = mail()
    assert (letter.recipients, letter["Subject"]) == (
        ["ben@example.org"],
        "ana invites you to Crazy Eights",
    )
    assert f"/#/games/{game['id']}" in letter.get_content()
    assert letter["List-Unsubscribe"]


def test_an_invitation_that_was_answered_is_dropped(mail, ana, ben):
    ben.join(ana.create(invite=["ben"]))
    assert mail() == []


def test_each_reminder_comes_once_and_only_after_a_wait(mail, clock, ana, ben):
    seat_all([ana, ben], turn_seconds=3600)
    clock.advance(minutes=4)
    assert mail() == []
    clock.advance(minutes=1)
    assert subjects(mail()) == ["Your turn in Crazy Eights"]
    clock.advance(minutes=42)
    assert mail() == []
    clock.advance(minutes=1)
    assert subjects(mail()) == ["Your clock is running low in Crazy Eights"]
    assert mail() == []


def test_a_reminder_is_dropped_once_the_player_has_moved(mail, clock, ana, ben):
    game = seat_all([ana, ben])
    clock.advance(minutes=5)
    work()
    ben.move(game, "draw")
    assert mail() == []


def test_a_quick_game_sends_no_reminders(mail, clock, ana, ben):
    seat_all([ana, ben], turn_seconds=60)
    clock.advance(seconds=59)
    assert mail() == []


def test_game_over_unless_it_was_seen_or_switched_off(mail, ana, ben):
    ok(ana.act(seat_all([ana, ben]), "resign"))
    [letter] = mail()
    assert letter["Subject"] == "Your game of Crazy Eights is over: you won"
    assert "1. ben: 0 points" in letter.get_content()
    end = ok(ana.act(seat_all([ana, ben]), "resign"))
    ok(ben.act(end, "seen", seq=end["version"]))
    assert mail() == []
    ok(ben.http.patch("me/", json={"notify": {"game_over": False}}))
    ok(ana.act(seat_all([ana, ben]), "resign"))
    assert mail() == []


def test_an_expired_table_is_reported(mail, clock, ben):
    ben.create(turn_seconds=60)
    clock.advance(minutes=15)
    assert "did not fill" in mail()[0].get_content()


def test_moderators_hear_of_a_report_without_its_text(mail, ana, ben, player):
    moderator = player("mod", email="mod@example.org", email_confirmed=True, is_staff=True)
    moderator.user.user_permissions.add(Permission.objects.get(codename="close_report"))
    report = ok(ana.post("reports/", reason="x\r\nBcc: all@example.org", username="ben"), 201)
    [letter] = mail()
    assert letter.recipients == ["mod@example.org"]
    assert f"/admin/games/report/{report['id']}/" in letter.get_content()
    assert b"Bcc" not in letter.raw


def time_out(clock, mail, game, others):
    """Lets Ben's hour run out, and has the others pass the turn back. Gives his mail meanwhile."""
    letters = []
    for minutes in (5, 43, 12):
        clock.advance(minutes=minutes)
        letters += mail()
    for other in others:
        while moves := other.view(game)["you"]["legal_moves"]:
            other.move(game, **moves[-1])
    return letters


def text(letter):
    return letter.get_content().replace("\r\n", "\n").partition("\n-- ")[0]


DRAWING = {"turn_seconds": 3600, "rules": {"draw": "once_and_pass"}}
BEN_HAS_ONE = stacked("| 3H 4D 5D 6D 7D 9D 10D", "3S", "KC JC")


def test_three_timeouts_are_each_explained(mail, clock, ana, ben):
    game = seat_all([ana, ben], decks=[BEN_HAS_ONE], **DRAWING)
    first, second, third = (time_out(clock, mail, game, [ana]) for _ in range(3))
    assert subjects(first)[1:] == [
        "Your clock is running low in Crazy Eights",
        "Your turn timed out in Crazy Eights",
    ]
    assert "the server played 3♥ for you. 2 more timeouts would" in text(first[2])
    assert "-timed_out-" in first[2]["List-Unsubscribe"]
    assert "the server drew for you. One more timeout would" in text(second[2])
    _, warning, result = third
    assert warning["Subject"] == "Last warning: your seat is at stake in Crazy Eights"
    assert "you forfeit your seat" in text(warning)
    assert "It ended because you ran out of time 3 times without a move." in text(result)
    assert "2. ben: 0 points (forfeited: ran out of time 3 times without a move)" in text(result)


def test_a_seat_lost_in_a_game_that_goes_on(mail, clock, ana, ben, player):
    robo = player("robo", is_bot_account=True)
    game = seat_all([ana, ben, robo], decks=[SAMPLE], **DRAWING)
    Seat.objects.filter(user=ben.user).update(timeouts=2)
    lost = time_out(clock, mail, game, [])[-1]
    assert lost["Subject"] == "You have lost your seat in Crazy Eights"
    assert "your game with ana, robo (bot)" in text(lost)
    ok(robo.act(game, "resign"))
    assert (
        "It ended because robo (bot) resigned. You had lost your seat earlier, when you ran out"
    ) in text(mail()[0])


def test_a_timeout_is_not_mailed_once_the_player_is_back(mail, clock, ana, ben):
    game = seat_all([ana, ben], decks=[BEN_HAS_ONE], **DRAWING)
    clock.advance(hours=1)
    work()
    ana.move(game, "draw"), ben.move(game, "draw")
    assert mail() == []


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ({"rules": {"target_score": 50}}, "you reached 50 points"),
        ({"max_rounds": 1}, "round 1 was its last"),
    ],
)
def test_the_result_says_why_the_game_ended(mail, ana, ben, terms, why):
    win_quickly([ana, ben], seat_all([ana, ben], decks=[QUICK], **terms))
    assert f"you won. It ended because {why}." in text(mail()[0])


def test_a_time_limit_is_warned_of_and_its_moves_are_no_timeouts(mail, clock, ana, ben):
    seat_all([ana, ben], time_limit_seconds=3600, rules={"target_score": 1000})
    clock.advance(minutes=5)
    assert "the game's time limit comes" in text(mail()[0])
    clock.advance(hours=1)
    [result] = mail()
    assert "It ended because its time limit came." in text(result)


def test_a_result_says_so_when_the_lowest_score_won(mail, clock, ana, ben):
    rules = {"scoring": "lowest_wins", "target_score": 50}
    game = seat_all([ana, ben], decks=[QUICK], rules=rules)
    win_quickly([ana, ben], game)
    Seat.objects.update(seen_seq=0)
    clock.advance(hours=1)
    said = text(mail()[-1])
    assert "you won. It ended because ana reached 50 points." in said
    lines = ["1. ben: 0 points", "2. ana: 77 points", "At this table the lowest score wins."]
    assert " ".join(lines) in " ".join(said.split())


def test_turns_in_several_games_make_one_mail_in_the_players_zone(mail, clock, ana, ben):
    ok(ben.http.patch("me/", json={"timezone": "Asia/Kolkata"}))
    far, near, _ = (seat_all([ana, ben], turn_seconds=each) for each in (86400, 3600, 360))
    clock.advance(minutes=5)
    [letter] = mail()
    assert letter["Subject"] == "Your turn in 2 games of Crazy Eights"
    assert re.findall(r"/#/games/(\S+)", text(letter)) == [near["id"], far["id"]]
    there = datetime.fromisoformat(near["round"]["deadline"]) + timedelta(hours=5, minutes=30)
    assert f"{there:%d %B, %H:%M} Asia/Kolkata" in text(letter)


def test_a_mail_that_is_not_yet_heeded_stands_for_later_turns(mail, clock, ana, ben):
    def mails_for_a_new_turn(hours):
        game = seat_all([ana, ben], turn_seconds=hours * 3600)
        clock.advance(minutes=5)
        return game, len(mail())

    first, count = mails_for_a_new_turn(48)
    assert (count, mails_for_a_new_turn(48)[1]) == (1, 0)
    assert mails_for_a_new_turn(24)[1] == 1, "It is due before those that were listed."
    ben.move(first, "draw")
    assert mails_for_a_new_turn(48)[1] == 1, "He has been since."
    clock.advance(hours=12)
    assert mails_for_a_new_turn(48)[1] == 1


def test_a_list_whose_own_turn_was_played_during_a_retry_still_goes(mail, clock, ana, ben):
    games = [seat_all([ana, ben], decks=[BEN_HAS_ONE]) for _ in range(2)]
    clock.advance(minutes=5)
    mail.server.data_refusal = "451 Try later"
    assert mail() == []
    [waiting] = Letter.objects.all()
    ben.move(waiting.context["game"], "play", "3H")
    mail.server.data_refusal = None
    clock.advance(minutes=1)
    [other] = {game["id"] for game in games} - {waiting.context["game"]}
    assert [other in text(letter) for letter in mail()] == [True]


def test_letters_as_1_0_queued_them_are_sent(mail, ana, ben):
    live, over = seat_all([ana, ben]), ok(ana.act(seat_all([ana, ben]), "resign"))
    contexts = {
        "invitation": {"game": ana.create(invite=["ben"])["id"]},
        "your_turn": {"game": live["id"], "version": live["version"]},
        "game_over": {"game": over["id"]},
    }
    Letter.objects.all().delete()
    for kind, context in contexts.items():
        outbox.post(kind, [ben.user.pk], context)
    assert len(mail()) == 3


def test_nobody_is_mailed_of_an_excused_timeout_or_of_autoplays_turn(mail, clock, ana, ben):
    ok(ben.post("me/away/", until=(clock.now + timedelta(days=2)).isoformat()))
    game = seat_all([ana, ben], decks=[BEN_HAS_ONE], time_limit_seconds=86400, **DRAWING)
    assert not [each for each in subjects(time_out(clock, mail, game, [])) if "timed out" in each]
    assert ben.log(game)[-1]["excused"]
    ok(ben.http.patch("me/", json={"autoplay": "forced"}))
    seat_all([ana, ben], decks=[BEN_HAS_ONE])
    clock.advance(minutes=5)
    assert mail() == []


@pytest.mark.parametrize("early", [False, True])
@pytest.mark.parametrize("hours_used", [9, 1])
def test_the_end_of_an_absence_tells_of_the_clocks(mail, clock, ana, ben, early, hours_used):
    for _ in range(2):
        seat_all([ana, ben], turn_seconds=10 * 3600)
    clock.advance(hours=hours_used)
    assert len(mail()) == 1
    ok(ben.post("me/away/", until=(clock.now + timedelta(days=1)).isoformat()))
    clock.advance(hours=23, minutes=59)
    assert mail() == []
    if early:
        ok(ben.http.delete("me/away/"), 204)
    clock.advance(minutes=1)
    what = "Your clock is running low" if hours_used == 9 else "Your turn"
    assert subjects(mail()) == [f"{what} in 2 games of Crazy Eights"]
    clock.advance(minutes=30)
    assert mail() == []


def test_a_clock_that_ran_low_during_an_absence_is_told_of_at_its_end(mail, clock, ana, ben):
    seat_all([ana, ben], turn_seconds=10 * 3600, time_limit_seconds=7 * 86400)
    ok(ben.post("me/away/", until=(clock.now + timedelta(hours=9)).isoformat()))
    for hours in (8, 1):
        clock.advance(hours=hours)
        assert subjects(mail()) == ["Your clock is running low in Crazy Eights"]
