"""Reporting a player, a game or a message."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy
from rest_framework import serializers
from rest_framework.request import Request

from accounts.limits import Rate
from config.api.endpoint import endpoint, reply
from config.api.fields import Choice, Count, Input, Shape
from config.api.idempotency import KEYED
from config.api.problems import invalid
from games import models
from games.api.base import PlayerView
from games.api.fields import PlayerName
from games.moderation.services import reports


class NewReport(Input):
    reason = serializers.CharField(
        max_length=models.Report.MAX_LENGTH,
        error_messages={
            "blank": gettext_lazy("Say what is wrong, so that a moderator knows what to look for."),
            "max_length": ngettext_lazy(
                "That report is too long. Keep it to {count} character.",
                "That report is too long. Keep it to {count} characters.",
                models.Report.MAX_LENGTH,
            ),
        },
    )
    username = PlayerName(required=False)
    game = serializers.UUIDField(required=False)
    message = Count(1, required=False, help_text="A `number` in the chat of `game`.")
    post = Count(1, required=False, help_text="The `id` of an announcement.")
    tournament = serializers.UUIDField(
        required=False, help_text="For its name, its description or a reason in its standings."
    )
    club = serializers.UUIDField(required=False, help_text="For its name or its description.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if kinds := [kind for kind in reports.authors if kind in attrs]:
            if len(attrs) > 2:
                raise invalid(kinds[0], _("Report this by itself, with only a `reason`."))
            return attrs | {"about": (kinds[0], attrs[kinds[0]])}
        if "game" not in attrs and "message" in attrs:
            raise invalid("game", _("Say which game the message is in."))
        if "game" not in attrs and "username" not in attrs:
            raise invalid("username", _("Name a player, a `game`, or a game and a `message`."))
        return attrs


class Report(Shape):
    id = serializers.IntegerField()
    status = Choice(models.ReportStatus)
    created_at = serializers.DateTimeField()


class ReportsView(PlayerView):
    @endpoint(
        "report",
        "Tell the moderators about a player, a game or a message",
        body=NewReport,
        headers=KEYED,
        replies={201: Report},
        refuses="not_found not_seated idempotency_key_reused",
        example={"username": "ben", "reason": "Insults me in the chat."},
    )
    def post(self, request: Request) -> HttpResponse:
        """Give a `username`, a `game`, a `game` and a `message`, a `post`, a `tournament` or a
        `club`. Whoever you report is never shown it, even if they are a moderator. The outcome
        comes to `me/notices/`."""
        self.spend(Rate.REPORT)
        report = reports.file(
            self.user,
            self.body["reason"],
            username=self.body.get("username"),
            game_id=self.body.get("game"),
            message=self.body.get("message"),
            about=self.body.get("about"),
            key=self.key,
        )
        return reply(
            {"id": report.pk, "status": report.status, "created_at": report.created_at}, 201
        )
