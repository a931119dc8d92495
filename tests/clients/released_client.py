"""A program of 1.0's time. It runs beside a client generated from that release's schema.

It plays a game, reads all that its account has, and prints the ids of the games that it read.
"""

import sys

from crazy_eights_client import AuthenticatedClient, models
from crazy_eights_client.api.games import (
    create_game,
    get_game,
    get_log,
    get_record,
    list_chat,
    list_games,
    move,
    replay_game,
)
from crazy_eights_client.api.leaderboard import get_leaderboard
from crazy_eights_client.api.me import export_me, get_me, list_my_games, list_tokens
from crazy_eights_client.api.users import get_player, list_player_games

client = AuthenticatedClient(sys.argv[1], token=sys.argv[2], raise_on_unexpected_status=True)


def call(operation, *path, **more):
    reply = operation.sync(*path, client=client, **more)
    assert not isinstance(reply, models.ProblemDetails), reply
    return reply


def whole(thing):
    """A part that the client cannot parse is left as a dict, where the schema allows null."""
    for name in ("round_", "last_round", "you"):
        assert not isinstance(getattr(thing, name, None), dict), name
    return thing


rules, bots = models.ChosenRules(target_score=1), [models.NewGameBotsItem.EASY]
game = call(create_game, body=models.NewGame(players=2, rules=rules, bots=bots))
while whole(game).status == "active":
    if game.you.legal_moves:
        call(move, game.id, body=models.NewMove.from_dict(game.you.legal_moves[0].to_dict()))
    else:
        call(get_log, game.id, after=game.version, wait=30)
    game = call(get_game, game.id)

for operation in (list_games, get_leaderboard, list_tokens, export_me):
    call(operation)
for operation in (get_player, list_player_games):
    call(operation, call(get_me).username)
for game in map(whole, call(list_my_games).results):
    call(list_chat, game.id)
    for entry in call(get_log, game.id).entries:
        whole(call(replay_game, game.id, seq=entry.seq))
    if game.finished_at:
        whole(call(get_record, game.id))
    print(game.id)
