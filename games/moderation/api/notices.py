"""Reading and acknowledging notices, and choosing a name in place of one that was taken away."""

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from accounts.api.fields import Username
from accounts.models import notice as models
from accounts.models.user import USERNAME_RULE
from accounts.sanctions import notices
from config.api.endpoint import endpoint, reply
from config.api.fields import Input, Shape
from config.api.idempotency import KEYED
from config.api.paging import PageQuery, paginate
from config.api.schema.operations import page_of
from games.api.base import PlayerView
from games.moderation.services import renaming


class NoticeQuery(PageQuery):
    unread = serializers.BooleanField(
        default=False, help_text="Only those that you have not acknowledged."
    )


class Notice(Shape):
    id = serializers.IntegerField()
    kind = serializers.CharField(
        help_text=f"One of {', '.join(models.Notice.Kind.values)}. More may be added."
    )
    text = serializers.CharField(help_text="What happened, in your account's `language`.")
    reason = serializers.CharField(allow_null=True, help_text="The moderator's own words.")
    game = serializers.UUIDField(allow_null=True)
    tournament = serializers.UUIDField(allow_null=True)
    at = serializers.DateTimeField()
    acknowledged_at = serializers.DateTimeField(allow_null=True)


class NewName(Input):
    username = Username(help_text=USERNAME_RULE)


class OwnName(Shape):
    username = serializers.CharField()
    may_choose = serializers.BooleanField(help_text="Whether you may choose a new name.")


class NoticesView(PlayerView):
    open_to_suspended = True

    @endpoint(
        "list_notices",
        "What the moderators have told you, newest first",
        query=NoticeQuery,
        replies={200: page_of(Notice)},
    )
    def get(self, request: Request) -> HttpResponse:
        """Warnings, sanctions, a changed name, a voided game, and the outcome of your reports and
        appeals. Show `text` and `reason` as plain text. It is open to a suspended player."""
        own = models.Notice.objects.filter(user=self.user)
        rows = own.filter(acknowledged_at=None) if self.query["unread"] else own
        page, next_url = paginate(request, self.query, rows, "-id")
        results = [notices.describe(notice, self.user.language) for notice in page]
        return reply({"results": results, "next": next_url})


class AcknowledgeView(PlayerView):
    open_to_suspended = True

    @endpoint(
        "acknowledge_notice",
        "Say that you have read a notice",
        replies={200: Notice},
        refuses="not_found",
    )
    def post(self, request: Request, id: int) -> HttpResponse:
        """It stays in the list, and leaves `?unread=true`. Doing so again changes nothing. Let
        the player do this for a warning, since the moderators see whether it was done."""
        return reply(notices.describe(notices.acknowledge(self.user, id), self.user.language))


class NameView(PlayerView):
    @property
    def open_to_suspended(self) -> bool:  # type: ignore[override]
        return self.request.method == "GET"

    @endpoint(
        "get_name",
        "Your name, and whether you may choose another",
        replies={200: OwnName},
        scope="read",
    )
    def get(self, request: Request) -> HttpResponse:
        """`may_choose` is true from when a moderator takes your name away until you choose one."""
        return self._name()

    @endpoint(
        "choose_name",
        "Choose a name in place of one that a moderator took away",
        body=NewName,
        headers=KEYED,
        replies={200: OwnName},
        refuses="rename_not_offered username_taken idempotency_key_reused",
        example={"username": "ana_the_second"},
    )
    def post(self, request: Request) -> HttpResponse:
        """You may choose once. Your tokens keep working, and from then on you log in by the new
        name alone."""
        self.user = renaming.choose(self.user.pk, self.body["username"], self.key)
        return self._name()

    def _name(self) -> HttpResponse:
        return reply({"username": self.user.username, "may_choose": renaming.may_choose(self.user)})
