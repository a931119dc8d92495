"""Chat, and the marker of how far one has read."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext_lazy, ngettext_lazy
from rest_framework import serializers
from rest_framework.request import Request

from accounts.api.fields import shown_name
from accounts.limits import Rate
from config.api.endpoint import endpoint, reply
from config.api.fields import Count, Input, Shape
from config.api.idempotency import KEYED
from config.api.paging import PageQuery, paginate
from config.api.schema.operations import page_of
from games import models
from games.api.base import PlayerView
from games.chat import selectors, services
from games.chat.projections import message_view
from games.play import tables

_SEATED = "not_found not_seated"


class ChatQuery(PageQuery):
    after = Count(default=0, help_text="Only messages with a higher `number`.")


class NewMessage(Input):
    text = serializers.CharField(
        max_length=models.ChatMessage.MAX_LENGTH,
        error_messages={
            "blank": gettext_lazy("Write a message first."),
            "max_length": ngettext_lazy(
                "That message is too long. Keep it to {count} character.",
                "That message is too long. Keep it to {count} characters.",
                models.ChatMessage.MAX_LENGTH,
            ),
        },
    )


class Message(Shape):
    number = serializers.IntegerField()
    seat = serializers.IntegerField()
    username = serializers.CharField(allow_null=True)
    display_name = shown_name()
    moderator = serializers.BooleanField(help_text="Whether its author is a real moderator.")
    is_bot_account = serializers.BooleanField()
    text = serializers.CharField(allow_null=True, help_text="Null if hidden. Never markup.")
    hidden = serializers.BooleanField(help_text="By a moderator, unless it is `deleted`.")
    deleted = serializers.BooleanField(help_text="Whether it went with its author's account.")
    at = serializers.DateTimeField()


class NewSeen(Input):
    seq = Count(default=0, help_text="The last log entry that you have read.")
    chat = Count(default=0, help_text="The `number` of the last message that you have read.")


class Seen(Shape):
    seq = serializers.IntegerField()
    chat = serializers.IntegerField()


class ChatView(PlayerView):
    @endpoint(
        "list_chat",
        "The chat of a table at which you sit, oldest first",
        query=ChatQuery,
        replies={200: page_of(Message)},
        refuses=_SEATED,
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """Messages between you and someone with whom you have a block are left out, so `number`
        may have gaps. New messages also come as `chat` events on the game's stream."""
        tables.require_seat(tables.stored(id), self.user.pk)
        messages = selectors.readable(id, self.user.pk, self.query["after"])
        page, next_url = paginate(request, self.query, messages, "number")
        return reply({"results": list(map(message_view, page)), "next": next_url})

    @endpoint(
        "say",
        "Say something to the table",
        body=NewMessage,
        headers=KEYED,
        replies={201: Message},
        refuses=f"{_SEATED} muted idempotency_key_reused",
        scope="play",
        example={"text": "Good luck, everyone."},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """Only those who sit at the table can read it, and the moderators. You may chat before,
        during and after the game. A message does not change the game's `version`."""
        self.spend(Rate.CHAT)
        return reply(message_view(services.say(id, self.user, self.body["text"], self.key)), 201)


class SeenView(PlayerView):
    @endpoint(
        "get_seen", "How far you have read", replies={200: Seen}, refuses=_SEATED, scope="read"
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """Your two markers, which all your devices share. Use them to show what is new since you
        last looked. Both start at 0."""
        tables.require_seat(tables.stored(id), self.user.pk)
        return reply(selectors.seen(id, self.user.pk))

    @endpoint(
        "mark_seen",
        "Mark how far you have read; a marker never goes back",
        body=NewSeen,
        headers=KEYED,
        replies={200: Seen},
        refuses=f"{_SEATED} idempotency_key_reused",
        scope="play",
        example={"seq": 1},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """Give either marker or both. One that lies beyond the log or the chat is `invalid`. You
        are not mailed the result of a game whose last entry you have seen."""
        if self.key:  # Each key leaves a receipt, even where the marker stays.
            self.spend(Rate.SEEN)
        services.mark_seen(id, self.user.pk, **self.body, key=self.key)
        return reply(selectors.seen(id, self.user.pk))
