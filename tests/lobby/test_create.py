import hashlib
import hmac
from datetime import datetime, timedelta

import pytest

from games.engine.cards import DECK
from tests.support.decks import SAMPLE
from tests.support.players import ok, refused
from tests.support.rows import game_rows


def test_the_defaults(ana):
    response = ana.http.post("games")
    game = ok(response, 201)
    assert response.headers["location"] == f"/api/v1/games/{game['id']}/"
    assert game == ana.view(game)
    empty = {"bot": None, "forfeited": False, "score": 0, "card_count": 0, "rank": None}
    empty |= {"is_bot_account": False, "timeouts": 0}
    empty |= dict.fromkeys(("display_name", "away_until", "forfeit_reason", "rating_change"))
    assert game == {
        **{name: game[name] for name in ("id", "created_at", "updated_at", "expires_at")},
        **{"status": "waiting", "version": 1, "visibility": "public", "rated": False},
        **{"practice": False, "turn_seconds": 259200, "host": "ana", "invited": False},
        **dict.fromkeys(("invite_code", "rematch_id", "finished_at", "round", "last_round")),
        **{"winner": None, "end_reason": None, "removed": False, "voided": False},
        **{"max_rounds": 200, "time_limit_seconds": None, "ends_at": None, "tournament": None},
        "club": None,
        "you": {
            "seat": 0,
            "hand": [],
            "legal_moves": [],
            "your_turn": False,
            "autoplay": "off",
            "plan": None,
        },
        "rules": {"draw_two": True, "skip": True, "reverse": True, "target_score": 100}
        | {"eights": "suit_if_matching", "draw": "until_playable", "hand_size": 7}
        | {"penalty": "take_and_play", "reshuffle": False, "scoring": "winner_takes"}
        | {"skip_rank": "Q", "reverse_rank": "A"},
        "seats": [{"seat": 0, "state": "taken", "username": "ana", **empty}]
        + [{"seat": seat, "state": "open", "username": None, **empty} for seat in (1, 2, 3)],
        "fairness": game["fairness"] | {"entropy": [""] * 4, "secret": None},
    }


@pytest.mark.parametrize(
    ("turn_seconds", "patience"), [(3599, timedelta(minutes=15)), (3600, timedelta(days=14))]
)
def test_a_quick_table_expires_sooner(ana, turn_seconds, patience):
    game = ana.create(turn_seconds=turn_seconds)
    created, expires = (datetime.fromisoformat(game[at]) for at in ("created_at", "expires_at"))
    assert expires - created == patience


def test_guests_come_first_and_bots_last(ana, ben):
    game = ana.create(
        players=5, invite=[" BEN "], bots=["Hard", "easy"], rules={"eights": "ANYTIME"}
    )
    assert (game["visibility"], game["rules"]["eights"]) == ("private", "anytime")
    assert [(seat["state"], seat["username"], seat["bot"]) for seat in game["seats"]] == [
        *[("taken", "ana", None), ("invited", "ben", None), ("open", None, None)],
        *[("taken", None, "hard"), ("taken", None, "easy")],
    ]
    assert [(e["type"], e["seat"], e["username"], e["bot"]) for e in ana.log(game)] == [
        *[("join", 0, "ana", None), ("invite", 1, "ben", None)],
        *[("join", 3, None, "hard"), ("join", 4, None, "easy")],
    ]


def test_bots_never_move_within_the_request(ana):
    game = ana.create(players=2, bots=["easy"])
    assert (game["status"], game["round"]["turn"]) == ("active", 1)
    assert ana.log(game)[-1]["type"] == "deal"


@pytest.mark.parametrize(
    ("body", "field"),
    [
        *[({"players": count}, "players") for count in (1, 9, 2**31, 2.5, True, "four", [4])],
        *[({"turn_seconds": seconds}, "turn_seconds") for seconds in (1, 14 * 86400 + 1)],
        ({"rules": {"target_score": 0}}, "rules.target_score"),
        ({"rules": {"target_score": 1001}}, "rules.target_score"),
        ({"rules": {"eights": "wild"}}, "rules.eights"),
        ({"rules": {"stacking": True}}, "rules.stacking"),
        ({"rules": []}, "rules"),
        ({"visibility": "secret"}, "visibility"),
        *[({"invite": names}, "invite") for names in (["nobody"], ["ANA"], ["ben", "Ben"], "ben")],
        ({"bots": ["clever"]}, "bots"),
        ({"bots": [None]}, "bots"),
        ({"players": 2, "invite": ["ben"], "bots": ["easy"]}, "bots"),
        ({"rated": True, "bots": ["easy"]}, "bots"),
        ({"rated": True, "decks": [SAMPLE]}, "decks"),
        ({"rated": True, "turn_seconds": 29}, "turn_seconds"),
        ({"decks": [SAMPLE[1:]]}, "decks"),
        ({"decks": [["9S"] * 52]}, "decks"),
        ({"decks": [[*SAMPLE[1:], "joker"]]}, "decks"),
        ({"decks": [SAMPLE] * 11}, "decks"),
        ({"decks": SAMPLE[:5]}, "decks"),
        ({"colour": "red"}, "colour"),
    ],
)
def test_a_bad_table_is_refused_by_field(ana, ben, body, field):
    before = game_rows()
    assert list(refused(ana.post("games/", **body), 400, "invalid")["errors"]) == [field]
    assert game_rows() == before


def test_open_games_are_capped_and_invitations_do_not_count(ana, ben, settings):
    settings.LIMITS = "open_games=2"
    invitation = ben.create(invite=["ana"])
    first, _ = ana.create(), ana.create()
    before = game_rows()
    refused(ana.post("games/"), 409, "too_many_games")
    refused(ana.act(invitation, "join"), 409, "too_many_games")
    assert game_rows() == before
    ok(ana.act(first, "leave"), 204)
    assert ana.join(invitation)["you"]["seat"] == 1


def test_anyone_can_check_the_deal_once_the_game_is_over(ana, ben):
    game = ana.create(players=3)
    ben.join(game, entropy="x-1")
    started = ok(ana.act(game, "start", entropy="host_2"))
    assert started["fairness"] == game["fairness"] | {"entropy": ["host_2", "x-1", ""]}
    ok(ana.act(game, "resign"))
    secret = bytes.fromhex(ok(ben.act(game, "resign"))["fairness"]["secret"])
    assert hashlib.sha256(secret).hexdigest() == game["fairness"]["commitment"]
    deck = sorted(DECK, key=lambda c: hmac.digest(secret, f"host_2,x-1,|1|{c}".encode(), "sha256"))
    assert (started["you"]["hand"], started["round"]["top_card"]) == (deck[2:21:3], deck[21])
