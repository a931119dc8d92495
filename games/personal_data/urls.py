from django.urls import path

from games.personal_data.api import deletion, export

urlpatterns = [
    path("me/", deletion.MeView.as_view()),
    path("me/export/", export.ExportView.as_view()),
]
