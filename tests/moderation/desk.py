"""A logged-in visitor to the admin, in this process."""

import html
import re

from django.conf import settings
from django.test import Client

from accounts.models import AuditEntry, Notice, Sanction, User
from tests.support.rows import game_rows


class Desk:
    django = Client()  # Shared, because each new one loads the middleware.

    def __init__(self, player=None):
        self.player, self.user, self.cookies = player, player and player.user, {}
        if player:
            login = Client()
            login.force_login(self.user)
            name = settings.SESSION_COOKIE_NAME
            self.cookies = {name: login.cookies[name].value}

    def send(self, method, path, data=None):
        self.django.cookies.clear()
        self.django.cookies.load(self.cookies)
        return getattr(self.django, method.lower())(f"/admin/{path}", data)

    def get(self, path, **query):
        return self.send("GET", path, query)

    def post(self, path, reason="Because", **fields):
        return self.send("POST", path, {"reason": reason, **fields})

    def read(self, path, **query):
        response = self.get(path, **query)
        assert response.status_code == 200, text(response)
        return text(response)

    def fields(self, path):
        """What the page's form would send untouched, but for its reason."""
        inputs = re.findall(r"<input [^>]*>", self.send("GET", path).content.decode())
        return {
            re.search(r'name="(\w+)"', tag)[1]: value[1]
            for tag in inputs
            if ("hidden" in tag or " checked" in tag)
            and (value := re.search(r'value="(.*?)"', tag))
        }

    def do(self, path, **fields):
        response = self.post(path, **fields)
        assert response.status_code == 302, text(response)
        assert "/login/" not in response["Location"]

    def is_refused(self, path, status, words, /, **fields):
        before = everything()
        response = self.post(path, **fields)
        assert response.status_code == status
        assert words in text(response)
        assert everything() == before


def text(response):
    markup = re.sub(r"</?(i|b|a)\b[^>]*>", "", response.content.decode())
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def cards_on(response):
    faces = re.findall(r'class="card (\w)\w+">(\w+)<', response.content.decode())
    return {rank + suit.upper() for suit, rank in faces}


def everything():
    rights = User.objects.order_by("id", "groups", "user_permissions")
    return (
        game_rows(),
        list(User.objects.order_by("id").values()),
        list(rights.values_list("groups", "user_permissions", "links")),
        [model.objects.count() for model in (AuditEntry, Notice, Sanction)],
    )


def last_audit():
    entry = AuditEntry.objects.latest("id")
    return entry.actor, entry.action, entry.user, entry.subject, entry.reason


def notices(player):
    """Newest first."""
    return [(each["kind"], each["reason"]) for each in player.get("me/notices/").json()["results"]]


def case_page(player):
    return f"games/report/case/{player.user.pk}/"


def game_page(game, page="change"):
    return f"games/game/{game['id']}/{page}/"


def user_page(player, page="change"):
    return f"accounts/user/{player.user.pk}/{page}/"
