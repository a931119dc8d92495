import re
from uuid import UUID

import pytest

from accounts.models import AuditEntry
from games.models import Game, Round
from games.moderation import guards
from games.moderation.services import tables
from tests.moderation.desk import cards_on, game_page, last_audit, user_page
from tests.support.decks import SAMPLE
from tests.support.players import ok, seat_all
from tests.support.reshuffling import SECRETS, up_to_a_reshuffle

HANDS, STARTER = set(SAMPLE[:28]), SAMPLE[28]


def test_opening_a_live_game_shows_no_hidden_card_to_anyone(sample, ben, mod, seer, root):
    ben.move(sample, "draw")
    for desk in (mod, seer, root):
        for seq in (5, 6):
            assert cards_on(desk.get(game_page(sample), seq=seq)) == {STARTER}
        assert cards_on(desk.get(game_page(sample, "look"), reason="In the address")) == set()
    assert not AuditEntry.objects.filter(action="see_hidden_cards").exists()


def test_each_look_is_audited_and_shows_hands_but_no_stock_or_secret(sample, seer):
    secret = Game.objects.get().secret
    for seq in ("", 5):
        page = seer.post(game_page(sample, "look"), "Collusion?", seq=seq)
        assert cards_on(page) == HANDS | {STARTER}
        assert secret not in page.content.decode()
        assert "no-store" in page["Cache-Control"]
    subject = f"game:{sample['id']} version:5"
    assert last_audit() == (seer.user, "see_hidden_cards", None, subject, "Collusion?")
    assert AuditEntry.objects.filter(action="see_hidden_cards").count() == 2
    assert cards_on(seer.get(game_page(sample))) == {STARTER}


def test_a_look_needs_the_permission_and_a_reason(sample, mod, seer):
    mod.is_refused(game_page(sample, "look"), 403, "games.see_hidden_cards")
    seer.is_refused(game_page(sample, "look"), 400, "Give a reason", reason=" ")


def test_nobody_looks_into_a_game_of_their_own(seer, root, ana):
    for desk in (seer, root):
        game = seat_all([ana, desk.player], bots=["easy"])
        for _ in ("playing", "resigned"):
            desk.is_refused(game_page(game, "look"), 403, "You have a seat")
            with pytest.raises(guards.Forbidden):
                tables.look(desk.user, UUID(game["id"]), "Curious")
            desk.player.act(game, "resign")
        assert len(cards_on(desk.get(game_page(game)))) == 1
        invited = ana.create(invite=[desk.user.username])
        desk.is_refused(game_page(invited, "look"), 403, "an invitation")


def test_there_is_no_look_before_the_deal(seer, ana):
    seer.is_refused(game_page(ana.create(decks=[SAMPLE]), "look"), 409, "No cards have been dealt")


def test_no_page_or_query_depends_on_the_secret_the_decks_or_the_stock(sample, ana, report, root):
    stock = Round.objects.get().stock
    Game.objects.update(secret="a" * 64)
    probes = [
        {},
        {"q": "a" * 31},
        {"q": stock[:8]},
        {"secret__startswith": "a"},
        {"game__secret__startswith": "a"},
        {"seats__game__secret__gt": "b"},
        {"decks__startswith": SAMPLE[0]},
        {"rounds__stock__startswith": stock[:2]},
        {"o": "secret", "_popup": "1", "_to_field": "secret", "_facets": "1"},
    ]
    lists = ["games/game/", "games/report/", "games/chatmessage/", "accounts/user/"]
    pages = [game_page(sample), game_page(sample, "history"), user_page(ana)]

    def replies():
        got = [root.get(path, **probe) for path in lists for probe in probes]
        got += [root.get(path) for path in [*pages, f"games/report/{report}/change/"]]
        got.append(root.post(game_page(sample, "look")))
        got.append(root.get("autocomplete/", app_label="games", model_name="report", **field))
        AuditEntry.objects.all().delete()
        varying = r'(?s)name="csrfmiddlewaretoken" value="\w+"|<td class="when">[^<]*:\d\d:\d\d<'
        return [(each.status_code, re.sub(varying, "", each.content.decode())) for each in got]

    field = {"field_name": "game", "term": "a"}
    before = replies()
    Game.objects.update(secret="c" * 64, decks=" ".join(SAMPLE[::-1]))
    Round.objects.update(stock=" ".join(stock.split()[::-1]))
    assert replies() == before
    assert before[-1][0] == 404


def test_a_private_table_s_code_is_not_shown(root, ana):
    game = ok(ana.post("games/", visibility="private"), 201)
    assert game["invite_code"] not in root.get(game_page(game)).content.decode()


def test_no_page_shows_the_order_of_a_reshuffle_or_who_drew_what(ana, ben, cat, dan, root):
    shown, drawn = [], []
    for secret in SECRETS:
        game = up_to_a_reshuffle([ana, ben, cat, dan], secret)
        page = root.get(game_page(game)).content.decode()
        shown.append(re.findall(r'class="card .*?</span>', page))
        drawn.append(ana.view(game)["you"]["hand"][-1])
    assert drawn[0] != drawn[1]
    assert shown[0] == shown[1] != []
