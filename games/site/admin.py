"""The admin's pages for the banner, the terms and the privacy page."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse

from games.moderation import guards
from games.moderation.admin.forms import ReasonForm
from games.moderation.admin.section import Act, Section
from games.site import selectors, services
from games.site.models import Kind, Text


class Markdown(forms.CharField):
    def __init__(self, longest: int, rows: int, syntax: str) -> None:
        super().__init__(
            label="Text",
            required=False,
            max_length=longest,
            widget=forms.Textarea({"rows": rows, "autofocus": True}),
            help_text=f"Up to {longest:,} characters of Markdown: {syntax}. HTML is shown as text.",
        )

    def to_python(self, value: Any) -> str:
        # A browser sends a line's end as two characters, and has counted it as one.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class BannerForm(ReasonForm):
    field_order = ["markdown"]
    markdown = Markdown(Text.MAX_BANNER, 3, "**bold**, *italic* and [a link](https://example.org)")


class PageForm(ReasonForm):
    field_order = ["markdown"]
    markdown = Markdown(Text.MAX_PAGE, 24, "headings, lists, tables, emphasis and links")


_ACTS = {
    kind: Act(title, f"{effect} Leave it empty to show none.", "It is saved.", form, False, "text")
    for kind, title, effect, form in [
        (Kind.BANNER, "Save the banner", "Every player sees it above the page.", BannerForm),
        (Kind.TERMS, "Save the terms", "They are linked where people sign up.", PageForm),
        (Kind.PRIVACY, "Save the privacy page", "It is linked where people sign up.", PageForm),
    ]
}


@admin.register(Text)
class Texts(Section):
    view_right = guards.ADMINISTER

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.list_all, "changelist"),
            self.route("<slug:kind>/change/", self.change, "change", guards.ADMINISTER),
        ]

    def list_all(self, request: HttpRequest) -> HttpResponse:
        written = Text.objects.in_bulk()
        texts = [(kind, written.get(kind)) for kind in Kind]
        return self.page(request, "texts", "Banner and pages", texts=texts)

    def change(self, request: HttpRequest, kind: str) -> HttpResponse:
        if kind not in Kind.values:
            raise Text.DoesNotExist
        act, back = _ACTS[Kind(kind)], reverse("admin:site_text_changelist")
        do, shown = partial(services.publish, kind=kind), {"markdown": selectors.source(kind)}
        return self.ask(request, act, do, back, shown, title=Kind(kind).label)
