from django.urls import path

from games.moderation.api import appeals, notices, reports

urlpatterns = [
    path("reports/", reports.ReportsView.as_view()),
    path("me/notices/", notices.NoticesView.as_view()),
    path("me/notices/<int:id>/acknowledge/", notices.AcknowledgeView.as_view()),
    path("me/name/", notices.NameView.as_view()),
    path("me/appeal/", appeals.AppealView.as_view()),
    path("auth/appeal/", appeals.PasswordAppealView.as_view()),
]
