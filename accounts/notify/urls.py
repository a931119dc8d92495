from django.urls import path

from accounts.notify import api

urlpatterns = [
    path("me/webhooks/", api.WebhooksView.as_view()),
    path("me/webhooks/<int:id>/", api.WebhookView.as_view()),
    path("me/webhooks/<int:id>/test/", api.WebhookTestView.as_view()),
    path("me/webhooks/<int:id>/deliveries/", api.WebhookDeliveriesView.as_view()),
    path("me/push/", api.SubscriptionsView.as_view()),
    path("me/push/key/", api.PushKeyView.as_view()),
    path("me/push/<int:id>/", api.SubscriptionView.as_view()),
    path("me/push/<int:id>/test/", api.SubscriptionTestView.as_view()),
    path("me/push/<int:id>/deliveries/", api.SubscriptionDeliveriesView.as_view()),
]
