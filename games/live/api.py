"""Following games: the log and its long poll, and the two streams."""

import math
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request

from accounts.auth.tokens import Claim
from config.api.endpoint import endpoint, reply
from config.api.fields import Count, Input, Shape
from config.api.problems import invalid
from config.api.schema.operations import Events
from config.api.streaming import EventStream, LongPoll, can_hold
from games.api import shapes
from games.api.base import PlayerView
from games.api.fields import WithInviteCode
from games.chat.api import Message
from games.live import news
from games.live.events import RESET
from games.live.feeds import Feed, GameFeed, InboxFeed, PollFeed
from games.live.subscriptions import FeedSubscription
from games.lobby import lists
from games.play import tables
from games.projections.access import sight_of
from games.projections.log import log_view
from games.store import log

_EVENTS = (200, "text/event-stream")
_RESET = (
    "A `reset` event ends the stream: the database has lost changes that you may have seen, so "
    "drop what you hold and start afresh."
)


class StreamQuery(WithInviteCode):
    after = Count(default=0, help_text="Only entries with a higher `seq`.")


class LogQuery(StreamQuery):
    wait = serializers.FloatField(
        min_value=0, max_value=60, default=0, help_text="Seconds to wait if nothing is new."
    )

    def validate_wait(self, seconds: float) -> float:
        if math.isnan(seconds):
            raise serializers.ValidationError(_("Give a number of seconds, up to 60."))
        return seconds


class InboxQuery(Input):
    view = serializers.BooleanField(default=False, help_text="Send whole game views.")


class Log(Shape):
    entries = shapes.Entry(many=True)
    version = serializers.IntegerField()
    more = serializers.BooleanField(help_text="Ask again, after the last entry's `seq`.")


class FeedView(PlayerView):
    @property
    def claim(self) -> Claim:
        return Claim(self.credential.digest, self.user.pk)

    def subscription(self, feed: Feed) -> FeedSubscription:
        return FeedSubscription(feed, self.user.identity)


class LogView(FeedView):
    @endpoint(
        "get_log",
        "What has happened in a game; with `wait`, a long poll",
        query=LogQuery,
        replies={200: Log},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """Gives up to 500 entries after `after`, with null for the cards that you may not see.

        With `wait`, and nothing new in a game that is not over, the reply comes as soon as there
        is an entry, or empty after that many seconds. A `version` below `after` comes at once, and
        means that the database has gone back: read the game afresh.
        """
        after, wait, code = self.query["after"], self.query["wait"], self.query["invite_code"]
        table = tables.visible(id, self.user.pk, code)
        if wait and after == table.version and not table.over and can_hold(request._request):
            feed = PollFeed(self.claim, table, after, code)
            return LongPoll(self.subscription(feed), wait)
        page = log.next_page(table, after)
        entries = log_view(log.read(page), sight_of(table, self.user.pk))
        return reply(
            {"entries": entries, "version": table.version, "more": page.last < table.version}
        )


class GameStreamView(FeedView):
    @endpoint(
        "stream_game",
        "A game's log and chat as Server-Sent Events, until `game_end`",
        query=StreamQuery,
        headers=[OpenApiParameter("Last-Event-ID", int, OpenApiParameter.HEADER)],
        replies={
            _EVENTS: Events(
                "Unnamed events: `id` is `seq` and `data` an Entry. `chat` events: a Message. "
                "`chat_edited` events: an earlier message has changed, so read the chat again. "
                "`game_changed` events: a name, an absence, a deadline or your own autoplay has "
                "changed with no entry, so read the game again. " + _RESET,
                message=shapes.Entry,
                chat=Message,
                chat_edited=shapes.Nudge,
                game_changed=shapes.Nudge,
                reset=shapes.Nudge,
            ),
            204: None,
        },
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """Sends the entries after `after` or `Last-Event-ID`, then each new one as it is committed.

        The stream ends after `game_end`. Resuming it there, with `Last-Event-ID` or
        `Accept: text/event-stream`, gives 204, which tells a standard client to stop.
        """
        after, code = self._resume_after(request), self.query["invite_code"]
        table = tables.visible(id, self.user.pk, code)
        if after > table.version:
            return EventStream(RESET, None)
        if table.over and after == table.version and _would_reconnect(request):
            return reply()
        feed = GameFeed(self.claim, table, after, code)
        backlog = feed.events(table, log.read(news.page_from(table, after)))
        goes_on = not feed.finished(table) and can_hold(request._request)
        return EventStream(backlog, self.subscription(feed) if goes_on else None)

    def _resume_after(self, request: Request) -> int:
        """Where a stream resumes. The header wins, as a reconnection repeats the first URL."""
        sent = request._request.META.get("HTTP_LAST_EVENT_ID", "").strip()
        try:
            after: int = Count().run_validation(sent) if sent else self.query["after"]
        except serializers.ValidationError:
            raise invalid("Last-Event-ID", _("Send the `id` of the last event you got.")) from None
        return after


def _would_reconnect(request: Request) -> bool:
    """Whether this is a standard client, which opens an ended stream again until it gets 204."""
    headers = request._request.headers
    return "Last-Event-ID" in headers or _EVENTS[1] in headers.get("Accept", "")


class InboxStreamView(FeedView):
    @endpoint(
        "stream_my_games",
        "Your open games and invitations, and each change to them, as Server-Sent Events",
        query=InboxQuery,
        replies={
            _EVENTS: Events(
                "`data` is `{id, status, version, your_turn}`, with `gone: true` once you have "
                "no place at that table. " + _RESET,
                message=[shapes.GameNews, shapes.GameNewsWithView],
                reset=shapes.Nudge,
            )
        },
        scope="read",
    )
    def get(self, request: Request) -> HttpResponse:
        """Sends an event for each of your open games and invitations, then one for each change.

        One connection follows them all. An event may repeat a `version` if something else has
        changed, as when you switch autoplay off and the turn is yours again.
        """
        feed = InboxFeed(self.claim, whole_views=self.query["view"])
        now = b"".join([feed.event(table) for table in lists.open_tables(self.user.pk)])
        return EventStream(now, self.subscription(feed) if can_hold(request._request) else None)
