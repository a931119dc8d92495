from tests.routes.callers import accounts, even_suspended, seated

API = {
    "GET me/games/": accounts(200),
    "GET me/export/": even_suspended(200),
    "GET users/other/": accounts(200),
    "GET users/other/games/": accounts(200),
    "GET leaderboard/": accounts(200),
    "GET games/{live}/replay/": seated(200),
    "GET games/{over}/record/": seated(200),
}
