from django.urls import path

from accounts.provider import api

urlpatterns = [
    path("auth/provider/start/", api.StartView.as_view()),
    path("auth/provider/callback/", api.CallbackView.as_view()),
    path("me/provider/", api.LinkView.as_view()),
]
