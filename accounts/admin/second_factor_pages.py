"""The admin's pages for the second factor: giving a code, enrolling, and turning it off."""

import base64
from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.views.decorators.http import require_http_methods
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.auth import second_factor
from accounts.auth.second_factor import WrongCode
from accounts.models import User

# Session keys: the device whose code was given, and the one being enrolled.
_PASSED, _OFFERED = "second_factor", "second_factor_offered"


class CodeForm(forms.Form):
    code = forms.CharField(
        max_length=40,
        widget=forms.TextInput({"autocomplete": "one-time-code", "autocapitalize": "none"}),
    )


def demand(request: HttpRequest) -> HttpResponse | None:
    """A redirect to the second factor's page, or None if this session needs no more."""
    device = second_factor.device_of(cast(User, request.user))
    if _passed(request, device) if device else settings.ADMIN_2FA != "required":
        return None
    query = urlencode({"next": request.get_full_path()})
    return HttpResponseRedirect(f"{reverse('admin:second_factor')}?{query}")


def onward(request: HttpRequest, otherwise: str) -> str:
    """The `next` of the query, if it is a page of the admin."""
    wish = request.GET.get("next", "")
    safe = wish.startswith("/admin/") and wish.isprintable()
    return wish if safe and url_has_allowed_host_and_scheme(wish, None) else otherwise


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = CodeForm(request.POST if request.method == "POST" else None)
    device = second_factor.device_of(user)
    if device is None:
        return _enrol(request, user, form)
    if not _passed(request, device):
        return _ask(request, device, form)
    return _manage(request, user, device, form)


def _enrol(request: HttpRequest, user: User, form: CodeForm) -> HttpResponse:
    device = second_factor.offer(user, request.session.get(_OFFERED))
    request.session[_OFFERED] = device.pk
    if form.is_valid():
        try:
            codes = second_factor.enrol(device, form.cleaned_data["code"])
        except WrongCode as wrong:
            form.add_error("code", str(wrong))
        else:
            _let_in(request, device)
            return _show_codes(request, codes)
    import segno  # Few processes ever need it.

    qr = segno.make_qr(device.config_url).svg_inline(omitsize=True, light="#fff")
    secret = base64.b32encode(device.bin_key).decode()
    return _render(request, "enrol", "Set up a second factor", form=form, qr=qr, secret=secret)


def _ask(request: HttpRequest, device: TOTPDevice, form: CodeForm) -> HttpResponse:
    if _accepted(device, form):
        _let_in(request, device)
        return HttpResponseRedirect(onward(request, reverse("admin:index")))
    form.fields["code"].widget.attrs["autofocus"] = True
    return _render(request, "ask", "Your second factor", form=form)


def _manage(request: HttpRequest, user: User, device: TOTPDevice, form: CodeForm) -> HttpResponse:
    wish = request.POST.get("do")
    # The second click of a double click on "Log in" finds the session let in already.
    if form.is_bound and wish is None:
        return HttpResponseRedirect(onward(request, reverse("admin:index")))
    if _accepted(device, form):
        if wish != "remove":
            return _show_codes(request, second_factor.new_recovery_codes(user))
        second_factor.remove(user, user, "Their own choice.")
        messages.success(request, "Your second factor is removed.")
        return HttpResponseRedirect(reverse("admin:index"))
    left = user.recovery_codes.count()
    return _render(request, "manage", "Your second factor", form=form, left=left)


def _accepted(device: TOTPDevice, form: CodeForm) -> bool:
    if form.is_valid():
        try:
            second_factor.check(device, form.cleaned_data["code"])
        except WrongCode as wrong:
            form.add_error("code", str(wrong))
    return form.is_valid()


def _passed(request: HttpRequest, device: TOTPDevice) -> bool:
    return bool(request.session.get(_PASSED) == device.pk)


def _let_in(request: HttpRequest, device: TOTPDevice) -> None:
    request.session.cycle_key()
    request.session[_PASSED] = device.pk


def _show_codes(request: HttpRequest, codes: list[str]) -> HttpResponse:
    then = onward(request, reverse("admin:index"))
    return _render(request, "codes", "Your recovery codes", codes=codes, then=then)


def _render(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    frame = admin.site.each_context(request) | {
        "title": title,
        "required": settings.ADMIN_2FA == "required",
        "shut_out": demand(request) is not None,
    }
    status = 400 if "form" in context and context["form"].errors else 200
    return TemplateResponse(
        request, f"admin/second_factor/{template}.html", frame | context, status=status
    )
