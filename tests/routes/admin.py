from tests.routes.callers import EVERYONE, METHODS, accounts, everyone, moderator

API = {
    "POST reports/": (accounts(201), {"username": "other", "reason": "Slow"}),
}

SANCTION = {"reason": "Because", "until": "1"}
ACTS = {  # What a moderator gets for the form, and for sending it.
    "games/game/{live}/abort/": (200, 302),
    "games/game/{live}/seats/0/forfeit/": (200, 302),
    "games/game/{live}/look/": (403, 403),
    "games/chatmessage/{message}/hide/": (200, 302),
    "games/chatmessage/{message}/unhide/": (200, 409),
    "games/report/{report}/resolve/": (200, 302),
    "games/report/{report}/dismiss/": (200, 302),
    "accounts/user/{seated}/mute/": (200, 302),
    "accounts/user/{seated}/unmute/": (200, 409),
    "accounts/user/{seated}/suspend/": (200, 302),
    "accounts/user/{suspended}/unsuspend/": (200, 302),
    "accounts/user/{seated}/rights/": (403, 403),
    "accounts/user/{seated}/reset-link/": (403, 403),
    "auth/group/add/": (403, 403),
    "auth/group/{group}/change/": (403, 403),
}
ADMIN = {
    "GET games/game/": moderator(200),
    "GET games/game/{live}/change/": moderator(200),
    "GET games/chatmessage/": moderator(200),
    "GET games/report/": moderator(200),
    "GET games/report/{report}/change/": moderator(200),
    "GET accounts/user/": moderator(200),
    "GET accounts/user/{seated}/change/": moderator(200),
    "GET accounts/auditentry/": moderator(200),
    "GET auth/group/": moderator(403),
    **{f"GET {path}": moderator(form) for path, (form, _) in ACTS.items()},
    **{f"POST {path}": (moderator(sent), SANCTION) for path, (_, sent) in ACTS.items()},
    # Django's own pages. Most answer every method alike.
    **{
        f"{method} {path}": moderator(status)
        for method in METHODS
        for path, status in [
            ("", 200),
            ("games/", 200),
            ("autocomplete/", 403 if method == "GET" else 405),
            ("r/9/abc/", 404),
            ("no/such/page/", 404),
        ]
    },
    "GET jsi18n/": moderator(200),
    "GET password_change/done/": moderator(200),
    **{f"{method} password_change/": moderator(200) for method in ("GET", "POST")},
    "GET login/": (200, 200, 200, 200, 302),
    **{f"{method} login/": EVERYONE for method in ("POST", "PUT")},
    **{f"{method} login/": everyone(405) for method in ("PATCH", "DELETE")},
    **{f"{method} logout/": (302, 302, 302, 302, 405) for method in METHODS},
    "POST logout/": (302, 302, 302, 302, 200),
}
