from tests.routes.callers import accounts, everyone, moderator, seated
from tests.support.players import ok

CUP = "tournaments/{tournament_id}/"
API = {
    "GET tournaments/": accounts(200),
    "POST tournaments/": (accounts(201), {"name": "Cup"}),
    f"GET {CUP}": seated(200),
    f"PATCH {CUP}": (seated(200), {"name": "Plate"}),
    f"GET {CUP}preview/": everyone(404),
    f"GET {CUP}standings.csv/": seated(200),
    f"GET {CUP}posts/": seated(200),
    f"POST {CUP}posts/": (seated(201), {"text": "Hello"}),
    f"POST {CUP}adjustments/": (seated(409), {"username": "other", "points": 1, "reason": "Why"}),
    f"POST {CUP}entrants/": (seated(200), {"username": "other"}),
    f"GET {CUP}games/": seated(200),
    f"POST {CUP}join/": seated(200),
    f"POST {CUP}leave/": seated(204),
    f"POST {CUP}start/": seated(200),
    f"POST {CUP}abort/": seated(200),
    f"DELETE {CUP}entrants/other/": seated(200),
}

PAGE = "tournaments/tournament/{tournament_id}/"
POST = "posts/post/{post}/"
ADMIN = {
    "GET tournaments/tournament/": moderator(200),
    **{f"GET {PAGE}{page}/": moderator(200) for page in ("change", "rename", "erase", "abort")},
    f"POST {PAGE}rename/": (moderator(302), {"name": "Plate", "reason": "Because"}),
    f"POST {PAGE}erase/": (moderator(302), {"reason": "Because"}),
    "GET posts/post/": moderator(200),
    **{f"GET {POST}{page}/": moderator(200) for page in ("change", "hide", "unhide")},
    f"POST {POST}hide/": (moderator(302), {"reason": "Because"}),
    f"POST {POST}unhide/": (moderator(409), {"reason": "Because"}),
    f"POST {PAGE}abort/": (moderator(302), {"reason": "Because"}),
}


def prepare(people, blanks):
    """A private tournament that waits, which `seated` organises."""
    cup = ok(people["seated"].post("tournaments/", name="Cup", visibility="private"), 201)
    for name in ("seated", "suspended", "other"):
        ok(people[name].post(f"tournaments/{cup['id']}/join/", invite_code=cup["invite_code"]))
    post = ok(people["seated"].post(f"tournaments/{cup['id']}/posts/", text="Hello"), 201)
    return {"tournament_id": cup["id"], "post": post["id"]}
