"""No provider is set for the walk. tests/provider has what these routes do with one."""

from tests.routes.callers import accounts, everyone, moderator

API = {
    "GET auth/provider/start/": everyone(404),
    "GET auth/provider/callback/": everyone(404),
    **{f"{method} me/provider/": accounts(404) for method in ("GET", "POST", "DELETE")},
    "POST auth/invitation/check/": (everyone(403), {"code": "x"}),
}
ADMIN = {
    "GET accounts/serverinvitation/": moderator(403),
    **{
        f"{method} accounts/serverinvitation/{page}/": moderator(403)
        for method in ("GET", "POST")
        for page in ("add", "1/withdraw")
    },
}
