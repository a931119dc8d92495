"""What the admin's sections for tournaments and for clubs share."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar
from uuid import UUID

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse
from django.utils.text import capfirst

from config.api import paging
from games.moderation import guards
from games.moderation.admin import words
from games.moderation.admin.filters import Filter
from games.moderation.admin.forms import ReasonForm
from games.moderation.admin.section import PAGE, Act, Section, split
from games.moderation.selectors import searches
from games.posts import selectors as posts
from games.tournaments.models import Tournament


class NameFilter(Filter):
    after = forms.UUIDField(required=False, widget=forms.HiddenInput)
    q = forms.CharField(label="Name, or part of it", required=False, max_length=Tournament.MAX_NAME)


class RenameForm(ReasonForm):
    field_order = ["name"]
    name = forms.CharField(
        label="New name",
        max_length=Tournament.MAX_NAME,
        widget=forms.TextInput({"autofocus": True}),
    )


class NamedSection(Section):
    """A list with the newest first, a page for each, and a form for each of `acts`.

    The list's template has the model's name in the plural, and the page's in the singular.
    """

    view_right = "games.view_game"
    filter_form: type[NameFilter]
    # By route: the form, and the service, which takes the actor, the id and the form's fields.
    acts: ClassVar[dict[str, tuple[Act, Callable[..., None]]]]

    def matching(self, filters: dict[str, Any]) -> QuerySet[Any]:
        """The rows that pass the filters other than the name."""
        raise NotImplementedError

    def details(self, request: HttpRequest, found: Any) -> dict[str, Any]:
        """What the page for one shows, besides the row itself, its posts and its audit log."""
        raise NotImplementedError

    def get_urls(self) -> list[URLPattern]:
        acts = [
            self.route(f"<uuid:id>/{name}/", partial(self._act, *how), name, guards.MODERATE_GAME)
            for name, how in self.acts.items()
        ]
        return [
            self.route("", self.search, "changelist"),
            self.route("<uuid:id>/change/", self.show, "change"),
            *acts,
        ]

    def search(self, request: HttpRequest) -> HttpResponse:
        form, plural = self.filter_form(request.GET), f"{self.opts.model_name}s"
        found, last = split(list(self._found(form.cleaned_data)) if form.is_valid() else [])
        after = last and last.pk
        return self.page(request, plural, capfirst(plural), form=form, found=found, after=after)

    def show(self, request: HttpRequest, id: UUID) -> HttpResponse:
        kind, found = str(self.opts.model_name), self.model.objects.get(pk=id)
        audit = words.audit_lines(searches.audit_entries({"subject": f"{kind}:{id}"})[:PAGE])
        board = posts.on_board(id).order_by("-id")[:PAGE]
        context = {kind: found, "posts": board, "audit": audit, **self.details(request, found)}
        return self.page(request, kind, str(found), **context)

    def _act(
        self, act: Act, do: Callable[..., None], request: HttpRequest, id: UUID
    ) -> HttpResponse:
        name = self.model.objects.get(pk=id).name
        back = reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", args=[id])
        return self.ask(request, act, lambda by, **fields: do(by, id, **fields), back, about=name)

    def _found(self, filters: dict[str, Any]) -> QuerySet[Any]:
        found = self.matching(filters).filter(name__icontains=filters["q"])
        last = (
            self.model.objects.filter(pk=filters["after"]).values_list("created_at", "id").first()
        )
        return paging.following(found, ["-created_at", "-id"], last)[: PAGE + 1]
