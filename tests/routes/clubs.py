"""`tests/clubs/test_walk.py` walks the same routes as each kind of member."""

from tests.routes.callers import accounts, everyone, moderator, seated
from tests.support.players import ok

CLUB = "clubs/{club_id}/"
API = {
    "GET clubs/": accounts(200),
    "POST clubs/": (accounts(201), {"name": "Family"}),
    f"GET {CLUB}": seated(200),
    f"PATCH {CLUB}": (seated(200), {"name": "Office"}),
    f"DELETE {CLUB}": seated(204),
    f"GET {CLUB}preview/": everyone(404),
    f"POST {CLUB}join/": seated(200),
    f"POST {CLUB}leave/": seated(204),
    f"GET {CLUB}members/": seated(200),
    f"PATCH {CLUB}members/other/": (seated(200), {"role": "admin"}),
    f"DELETE {CLUB}members/other/": seated(204),
    f"GET {CLUB}posts/": seated(200),
    f"POST {CLUB}posts/": (seated(201), {"text": "Hello"}),
    f"GET {CLUB}games/": seated(200),
    f"POST {CLUB}calls/": (seated(404), {"game": "00000000-0000-0000-0000-000000000000"}),
    f"GET {CLUB}tournaments/": seated(200),
    f"GET {CLUB}standings/": seated(200),
    f"GET {CLUB}standings.csv/": seated(200),
}

PAGE = "clubs/club/{club_id}/"
ADMIN = {
    "GET clubs/club/": moderator(200),
    **{f"GET {PAGE}{page}/": moderator(200) for page in ("change", "rename", "erase", "close")},
    f"POST {PAGE}rename/": (moderator(302), {"name": "Office", "reason": "Because"}),
    f"POST {PAGE}erase/": (moderator(302), {"reason": "Because"}),
    f"POST {PAGE}close/": (moderator(302), {"reason": "Because"}),
}


def prepare(people, blanks):
    """A club that `seated` owns."""
    club = ok(people["seated"].post("clubs/", name="Family", description="On Sundays"), 201)
    for name in ("suspended", "other"):
        ok(people[name].post(f"clubs/{club['id']}/join/", invite_code=club["invite_code"]))
    return {"club_id": club["id"]}
