"""Posts in the admin: a list, and hiding one. A board's own page includes `parts/posts.html`."""

from functools import partial

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse

from games.moderation import guards
from games.moderation.admin.filters import Account, Filter
from games.moderation.admin.section import Act, Section, by_id, split
from games.posts import services
from games.posts.models import Post

HIDE = Act(
    "Hide the post",
    "Players see that a post was hidden, but not its text. Moderators can still read it.",
    "The post is hidden.",
)
UNHIDE = Act("Show the post again", "Players can read it once more.", "The post is back.")


class PostFilter(Filter):
    after = forms.IntegerField(
        required=False, min_value=1, max_value=2**63 - 1, widget=forms.HiddenInput
    )
    board_id = forms.UUIDField(required=False, widget=forms.HiddenInput)
    author = Account()


@admin.register(Post)
class Posts(Section):
    view_right = "games.view_chatmessage"

    def get_urls(self) -> list[URLPattern]:
        hide, unhide = (partial(self._ask, hidden=hidden) for hidden in (True, False))
        return [
            self.route("", self.search, "changelist"),
            self.route("<int:id>/change/", self.show, "change"),
            self.route("<int:id>/hide/", hide, "hide", guards.HIDE_MESSAGE),
            self.route("<int:id>/unhide/", unhide, "unhide", guards.HIDE_MESSAGE),
        ]

    def search(self, request: HttpRequest) -> HttpResponse:
        form, found = PostFilter(request.GET), []
        if form.is_valid():
            asked = form.cleaned_data
            given = {name: asked[name] for name in ("board_id", "author") if asked[name]}
            found = by_id(Post.objects.filter(**given).select_related("author"), asked["after"])
        posts, last = split(found)
        title = "Posts, newest first"
        return self.page(request, "posts", title, form=form, posts=posts, after=last and last.pk)

    def show(self, request: HttpRequest, id: int) -> HttpResponse:
        return self.page(request, "post", f"Post {id}", posts=[Post.objects.get(pk=id)])

    def _ask(self, request: HttpRequest, id: int, *, hidden: bool) -> HttpResponse:
        text = Post.objects.get(pk=id).text
        do = partial(services.set_hidden, post_id=id, hidden=hidden)
        back = reverse("admin:posts_post_change", args=[id])
        return self.ask(request, HIDE if hidden else UNHIDE, do, back, about=text)
