"""What every part of the admin is made of: a list, a page for one thing, and forms that act.

None of ModelAdmin's own pages is routed. They edit and delete rows, copy names into Django's log,
and filter by any column in the query string, which would give a secret away a digit at a time.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast
from uuid import uuid4

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_http_methods

from accounts.admin.second_factor_pages import onward
from accounts.models import User
from config.api import paging
from config.api.problems import Problem
from games.moderation import guards
from games.moderation.admin.forms import ReasonForm
from games.moderation.services import repeats

T = TypeVar("T")
View = Callable[..., HttpResponse]
PAGE = 50
# A second wall behind escaping: these pages are full of what players wrote.
POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
# Unicode's Bidi_Control characters. They could make evidence read as something else.
_BIDI = re.compile(r"[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


class Act(NamedTuple):
    """How a form presents itself."""

    title: str
    effect: str
    done: str = ""
    form: type[forms.Form] = ReasonForm
    grave: bool = False
    template: str = "act"


def actor(request: HttpRequest) -> User:
    return cast(User, request.user)


class Section(admin.ModelAdmin):  # type: ignore[type-arg]
    view_right: str

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return guards.may(actor(request), self.view_right)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def route(self, pattern: str, view: View, name: str, right: str | None = None) -> URLPattern:
        """A guarded page. With `right` it is a form that takes POST, and otherwise only reads."""

        @require_http_methods(["GET", "HEAD", "POST"] if right else ["GET", "HEAD"])
        def guarded(request: HttpRequest, **where: Any) -> HttpResponse:
            try:
                for needed in filter(None, (self.view_right, right)):
                    guards.require(actor(request), needed)
                return view(request, **where)
            except guards.Forbidden as refusal:
                return self._refusal(request, "Not allowed", str(refusal), 403)
            except ObjectDoesNotExist:
                words = f"There is no such {self.opts.verbose_name}."
                return self._refusal(request, "Not found", words, 404)
            except Problem as problem:
                return self._refusal(request, "Not possible", problem.detail, problem.status)

        name = f"{self.opts.app_label}_{self.opts.model_name}_{name}"
        return path(pattern, self.admin_site.admin_view(guarded), name=name)

    def page(
        self, request: HttpRequest, template: str, title: str, status: int = 200, **context: Any
    ) -> HttpResponse:
        frame = self.admin_site.each_context(request) | {
            "title": title,
            "section": self.opts.model_name,
            "here": request.get_full_path(),
            "out_of_reach": SimpleLazyObject(lambda: guards.out_of_reach(actor(request))),
        }
        markup = render_to_string(f"admin/moderation/{template}.html", frame | context, request)
        # Done to the whole page, so that no template can forget it.
        plain = _BIDI.sub(lambda found: f"\\u{ord(found[0]):04x}", markup)
        response = HttpResponse(plain, status=status)
        response["Content-Security-Policy"] = POLICY
        return response

    def ask(
        self,
        request: HttpRequest,
        act: Act,
        do: Callable[..., HttpResponse | str | None],
        back: str,
        initial: dict[str, Any] | None = None,
        **about: Any,
    ) -> HttpResponse:
        """Shows the form. Once it is filled in, calls `do` with the actor and the fields.

        That may give a page to show, or words to use in place of `act.done`.
        """
        form = act.form(request.POST if request.method == "POST" else None, initial=initial)
        back = onward(request, back)
        status = 400 if form.is_bound else 200
        if form.is_valid():
            try:
                outcome = _once(request, act, partial(do, actor(request), **form.cleaned_data))
            except guards.Refused as refusal:
                form.add_error(None, str(refusal))
                status = 403 if isinstance(refusal, guards.Forbidden) else 409
            else:
                if isinstance(outcome, HttpResponse):
                    return outcome
                messages.success(request, outcome or act.done)
                return HttpResponseRedirect(back)
        about |= {"act": act, "form": form, "back": back, "ticket": uuid4()}
        return self.page(request, act.template, about.pop("title", act.title), status, **about)

    def _refusal(self, request: HttpRequest, title: str, words: str, status: int) -> HttpResponse:
        return self.page(request, "refusal", title, status, words=words)


def _once(request: HttpRequest, act: Act, do: Callable[[], T]) -> T | None:
    """Skips `do` if this very form was sent before. An act that gives a page must make it again."""
    if not (act.done and "ticket" in request.POST):
        return do()
    with transaction.atomic():
        first = repeats.is_first(actor(request).pk, request.path, request.POST.urlencode())
        return do() if first else None


def by_id(rows: QuerySet[Any], after: int | None, *, oldest_first: bool = False) -> list[Any]:
    """A page, and one row more if there is another."""
    ordering = ["pk" if oldest_first else "-pk"]
    return list(paging.following(rows, ordering, [after] if after else None)[: PAGE + 1])


def split(found: Sequence[T]) -> tuple[Sequence[T], T | None]:
    return paging.split(found, PAGE)
