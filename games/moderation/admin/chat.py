"""The admin's pages for chat messages."""

from collections.abc import Callable
from functools import partial

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse

from games.models import ChatMessage
from games.moderation import guards
from games.moderation.admin.filters import ChatFilter
from games.moderation.admin.section import Act, Section, actor, by_id, split
from games.moderation.selectors import searches
from games.moderation.services import chat

HIDE = Act(
    "Hide the message",
    "Players see that a message was hidden, but not its text. Moderators can still read it.",
    "The message is hidden.",
)
UNHIDE = Act("Show the message again", "Players can read it once more.", "The message is back.")


@admin.register(ChatMessage)
class Chat(Section):
    view_right = "games.view_chatmessage"

    def get_urls(self) -> list[URLPattern]:
        acts = {"hide": (HIDE, chat.hide), "unhide": (UNHIDE, chat.unhide)}
        return [
            self.route("", self.search, "changelist"),
            *(
                self.route(f"<int:id>/{name}/", partial(self._ask, *how), name, guards.HIDE_MESSAGE)
                for name, how in acts.items()
            ),
        ]

    def search(self, request: HttpRequest) -> HttpResponse:
        form, found = ChatFilter(request.GET), []
        if form.is_valid():
            found = by_id(searches.messages(form.cleaned_data), form.cleaned_data["after"])
        chat, last = split(found)
        title = "Chat, newest first"
        return self.page(request, "chat", title, form=form, chat=chat, after=last and last.pk)

    def _ask(
        self, act: Act, service: Callable[..., None], request: HttpRequest, id: int
    ) -> HttpResponse:
        said = searches.messages({}).get(pk=id)
        guards.require_may_act_on(actor(request), said.author)
        back = f"{reverse('admin:games_game_change', args=[said.game_id])}#message-{id}"
        return self.ask(request, act, partial(service, message_id=id), back, said=said)
