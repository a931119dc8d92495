"""The admin's frame: its second factor, and passwords held to the same rules as in the API."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import admin
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_http_methods

from accounts.admin import second_factor_pages
from accounts.auth import passwords
from accounts.limits import client_address
from accounts.models import User
from config.api.problems import Problem


class PasswordForm(PasswordChangeForm):
    def clean_old_password(self) -> str:
        """Takes it unchecked: `passwords.change` checks it, and counts the guesses."""
        return cast(str, self.cleaned_data["old_password"])


class AdminSite(admin.AdminSite):
    def get_urls(self) -> list[URLPattern | URLResolver]:
        # No model has a page for "view on site" to lead to, and that route fails on a malformed id.
        urls = [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]
        needs_only_password = super().admin_view(second_factor_pages.page)
        return [path("second-factor/", needs_only_password, name="second_factor"), *urls]

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        """Puts the second factor before every page, Django's own too."""

        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if view != self.logout and (first := second_factor_pages.demand(request)):
                return first
            try:
                return view(request, *args, **kwargs)
            except Http404:
                return self._not_found(request)

        return super().admin_view(guarded, cacheable)

    def _not_found(self, request: HttpRequest) -> HttpResponse:
        context = self.each_context(request) | {"title": "Not found"}
        return TemplateResponse(request, "admin/not_found.html", context, status=404)

    @method_decorator(require_http_methods(["GET", "HEAD", "POST"]))
    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """Changes the password by `passwords.change`.

        Django's own view allows endless guesses, and saves the whole row as it was first read,
        which could undo a suspension.
        """
        user = cast(User, request.user)
        form = PasswordForm(user, request.POST if request.method == "POST" else None)
        if form.is_valid():
            old, new = form.cleaned_data["old_password"], form.cleaned_data["new_password1"]
            try:
                passwords.change(user, None, new, client_address(request), old)
            except Problem as problem:
                field = "new_password1" if problem.code == "invalid" else "old_password"
                form.add_error(field, problem.detail)
            else:
                user.refresh_from_db()
                update_session_auth_hash(request, user)
                return HttpResponseRedirect(reverse("admin:password_change_done"))
        context = self.each_context(request) | {"title": "Password change", "form": form}
        return TemplateResponse(request, "registration/password_change_form.html", context)
