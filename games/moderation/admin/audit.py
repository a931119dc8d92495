"""The admin's list of the audit log."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern

from accounts.models import AuditEntry
from games.moderation.admin import words
from games.moderation.admin.filters import AuditFilter
from games.moderation.admin.section import Section, actor, by_id, split
from games.moderation.selectors import searches


@admin.register(AuditEntry)
class AuditLog(Section):
    view_right = "accounts.view_auditentry"

    def get_urls(self) -> list[URLPattern]:
        return [self.route("", self.search, "changelist")]

    def search(self, request: HttpRequest) -> HttpResponse:
        form, found = AuditFilter(request.GET), []
        if form.is_valid():
            rows = searches.audit_entries(form.cleaned_data, actor(request))
            found = by_id(rows, form.cleaned_data["after"])
        entries, last = split(found)
        audit = words.audit_lines(entries)
        return self.page(
            request, "audit", "Audit log", form=form, audit=audit, after=last and last.pk
        )
