from games.web import assets
from tests.routes.callers import everyone

PAGES = {"GET /static/client/{edition}/main.js": everyone(200)}


def prepare(people, blanks):
    return {"edition": assets.current().version}
