from django.utils import timezone

from games.site.models import Text
from tests.routes.callers import EVERYONE, everyone, moderator

PAGES = {"GET /terms/": EVERYONE, "GET /privacy/": everyone(404)}
ADMIN = {
    "GET site/text/": moderator(403),
    "GET site/text/terms/change/": moderator(403),
    "POST site/text/terms/change/": moderator(403),
}


def prepare(people, blanks):
    Text.objects.create(kind="terms", markdown="Be kind.", changed_at=timezone.now())
    return {}
