"""What the admin answers to a form that fails the CSRF check, as all do after a new login."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.csrf import csrf_failure


def page(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Says that nothing was done, and leads back to the form, where `forms.js` fills it in."""
    home = reverse("admin:index")
    if not request.path.startswith(home):
        return csrf_failure(request, reason)
    context = admin.site.each_context(request) | {
        "title": "The form was not accepted",
        # Logging out has no page of its own.
        "again": home if request.path == reverse("admin:logout") else request.get_full_path(),
        # This session may have yet to give its second factor.
        "shut_out": True,
    }
    return render(request, "admin/stale_form.html", context, status=403)
