from accounts.models import Notice
from accounts.sanctions import services as sanctions
from games.moderation.services import appeals
from tests.routes.callers import EVERYONE, METHODS, accounts, even_suspended, everyone, moderator
from tests.support.players import PASSWORD

API = {
    "POST reports/": (accounts(201), {"username": "other", "reason": "Slow"}),
    "GET me/notices/": even_suspended(200),
    "POST me/notices/{notice}/acknowledge/": (401, 404, 200, 404, 404),
    "GET me/name/": even_suspended(200),
    "POST me/name/": (accounts(409), {"username": "another"}),
    "GET me/appeal/": even_suspended(200),
    "POST me/appeal/": ((401, 409, 409, 201, 409), {"text": "Sorry"}),
    "POST auth/appeal/": (
        everyone(201),
        {"username": "suspended", "password": PASSWORD, "text": "Sorry"},
    ),
}

SANCTION = {"reason": "Because", "until": "1", "status": "resolved", "other": "suspended"}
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
    "accounts/user/{suspended}/unsuspend/": (403, 403),
    "accounts/user/{seated}/warn/": (200, 302),
    "accounts/user/{seated}/rename/": (200, 302),
    "accounts/user/{seated}/void/": (200, 409),
    "accounts/user/{seated}/hide-all/": (200, 302),
    "accounts/user/{seated}/close/": (403, 403),
    "accounts/appeal/{appeal}/grant/": (200, 302),
    "accounts/appeal/{appeal}/refuse/": (200, 302),
    "games/game/{over}/void/": (403, 403),  # A moderator played in it.
    "games/report/case/{seated}/": (200, 302),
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
    "GET accounts/user/suspects/": moderator(200),
    "GET accounts/auditentry/": moderator(200),
    "GET accounts/appeal/": moderator(200),
    "GET accounts/appeal/{appeal}/change/": moderator(200),
    "GET second-factor/": moderator(200),
    "POST second-factor/": moderator(400),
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


def prepare(people, blanks):
    other = people["other"].user
    sanctions.mute(other, None, "Spam")
    notice = Notice.objects.create(user=people["seated"].user, kind="lifted", text="Lifted.")
    return {"appeal": appeals.file(other, "Sorry").appeal.pk, "notice": notice.pk}
