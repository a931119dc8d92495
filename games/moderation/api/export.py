"""Moderation's keys of an account's export, as the OpenAPI schema describes them."""

from rest_framework import serializers as s

from games.moderation.api.appeals import Sanction
from games.moderation.api.notices import Notice
from games.moderation.api.reports import Report
from games.personal_data.api.shapes import Export


class ExportedReport(Report):
    game = s.UUIDField(allow_null=True)
    reason = s.CharField()


Export.include(
    reports=ExportedReport(many=True), sanctions=Sanction(many=True), notices=Notice(many=True)
)
