from tests.routes.callers import seated
from tests.support.players import ok

API = {
    "GET games/{over}/review/": seated(200),
    "POST games/{over}/review/": seated(202),
    "GET games/{live}/hint/": seated(403),
    "POST games/{over}/practice/": seated(201),
}


def prepare(people, blanks):
    ok(people["seated"].act(blanks["over"], "review"), 202)
    return {}
