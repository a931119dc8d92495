"""Finding those who farm ratings, and saying what voiding their games would change."""

from datetime import timedelta

import pytest
from django.db.models import F

from games.models import Seat, Standing
from games.moderation.admin import farming, section
from tests.moderation.desk import game_page, user_page
from tests.support.players import ok, play_out, seat_all

SUSPECTS = "accounts/user/suspects/"


@pytest.fixture(autouse=True)
def no_limits(settings):
    settings.RATE_LIMITS = False


def gift(winner, loser):
    game = seat_all([winner, loser], rated=True)
    ok(loser.act(game, "resign"))
    return game


def played(one, other):
    game = seat_all([one, other], rated=True, rules={"target_score": 1})
    play_out([one, other], game)
    return game


def listed(mod, **query):
    return [
        (str(account), wins, short, rival and str(rival), times)
        for account, wins, short, rival, times in mod.get(SUSPECTS, **query).context["suspects"]
    ]


def rating(player):
    return Standing.objects.get(pk=player.user.pk).rating


def test_suspects_are_listed_with_the_worst_first(mod, ana, ben, cat, dan, monkeypatch):
    assert "Nobody is suspected" in mod.read(SUSPECTS)
    for loser in (ben, ben, ben, cat):
        gift(ana, loser)
    for loser in (ana, ben, dan):
        gift(cat, loser)
    gift(dan, ben), gift(dan, ben)
    assert listed(mod) == [("ana", 4, 4, "ben", 3), ("cat", 3, 3, None, 0)]
    assert f"ana {rating(ana)} provisional 4 4 3 against ben" in mod.read(SUSPECTS)
    with monkeypatch.context() as patch:
        for module in (farming, section):
            patch.setattr(module, "PAGE", 1)
        after = mod.get(SUSPECTS).context["after"]
        assert [row[0] for row in listed(mod, after=after)] == ["cat"]
    mod.do(user_page(ana, "void"), other="ben")
    assert [row[0] for row in listed(mod)] == ["cat"]


def test_only_wins_within_the_chosen_time_count(mod, ana, ben):
    for _ in range(3):
        gift(ana, ben)
    Seat.objects.update(finished_at=F("finished_at") - timedelta(days=31))
    assert listed(mod) == []
    assert listed(mod, days=90) == [("ana", 3, 3, "ben", 3)]


def test_voiding_a_pair_s_games_first_says_what_it_will_change(mod, ana, ben, cat):
    played(ana, cat), played(ana, ben), played(ana, ben)
    before = {"ana": rating(ana), "ben": rating(ben)}
    assert f"Rating {before['ana']} provisional" in mod.read(user_page(ana))
    assert f"ben {before['ben']} provisional" in mod.read("accounts/user/")
    assert 'name="reason"' not in mod.get(user_page(ana, "void")).content.decode()
    page = f"{user_page(ana, 'void')}?other=ben"
    opened_earlier = mod.fields(page)
    played(ana, ben)
    mod.is_refused(page, 409, "changed since you opened", **opened_earlier)
    before = {"ana": rating(ana), "ben": rating(ben)}
    said = mod.read(user_page(ana, "void"), other="ben")
    mod.do(page, **mod.fields(page))
    assert "3 rated games with ben still count" in said
    was, now = before["ana"], rating(ana)
    assert (f"stays at {now}." if was == now else f"goes from {was} to {now}.") in said
    assert f"Their rating of {before['ben']} goes" in said
    assert "Rating Unrated" in mod.read(user_page(ben))


def test_a_voided_game_is_in_the_audit_trail_of_each_who_played_it(mod, ana, ben, cat):
    alone, _ = gift(ana, cat), gift(ana, ben)
    mod.do(game_page(alone, "void"))
    mod.do(user_page(ana, "void"), other="ben")
    for player, count in [(ana, 2), (ben, 1), (cat, 1)]:
        assert mod.read(user_page(player)).count("Voided a game") == count
        exported = ok(player.get("me/export/"))["moderation"]
        assert [entry["action"] for entry in exported] == ["void_game"] * count
