from tests.routes.callers import EVERYONE, accounts, even_suspended, seated
from tests.support.players import ok

API = {
    "GET me/games/": accounts(200),
    "GET me/export/": even_suspended(200),
    "GET users/other/": accounts(200),
    "GET users/other/games/": accounts(200),
    "GET leaderboard/": accounts(200),
    "GET games/{live}/replay/": seated(200),
    "GET games/{over}/record/": seated(200),
    "GET me/games.csv/": accounts(200),
    "GET users/other/ratings/": accounts(200),
    "GET users/other/versus/seated/": accounts(200),
    "POST games/match/": accounts(201),
    "GET games/{over}/share/": seated(200),
    "POST games/{over}/share/": seated(200),
    "DELETE games/{over}/share/": seated(204),
    "GET shared/{share_code}/": EVERYONE,
}


def prepare(people, blanks):
    link = ok(people["seated"].act(blanks["over"], "share"), 201)
    return {"share_code": link["code"]}
