"""The routes of accounts. `me/` and `me/blocks/` can change games, so that app routes them."""

from django.urls import path

from accounts.api import guests, invitations, login, login_links, mailed, me, tokens

urlpatterns = [
    path("server/", login.ServerView.as_view()),
    path("accounts/", login.RegisterView.as_view()),
    path("auth/login/", login.LoginView.as_view()),
    path("guests/", guests.GuestsView.as_view()),
    path("guests/renew/", guests.RenewView.as_view()),
    path("auth/login-link/", login_links.RequestView.as_view()),
    path("auth/login-link/check/", login_links.CheckView.as_view()),
    path("auth/login-link/confirm/", login_links.ConfirmView.as_view()),
    path("auth/logout/", login.LogoutView.as_view()),
    path("auth/invitation/check/", invitations.InvitationCheckView.as_view()),
    path("auth/password-reset/", mailed.ResetRequestView.as_view()),
    path("auth/password-reset/check/", mailed.ResetCheckView.as_view()),
    path("auth/password-reset/confirm/", mailed.ResetView.as_view()),
    path("auth/confirm-email/", mailed.ConfirmEmailView.as_view()),
    path("auth/unsubscribe/", mailed.UnsubscribeView.as_view()),
    path("auth/unsubscribe/one-click/", mailed.OneClickView.as_view()),
    path("me/claim/", guests.ClaimView.as_view()),
    path("me/login-link/", login_links.HandOnView.as_view()),
    path("me/password/", me.PasswordView.as_view()),
    path("me/resend-confirmation/", me.ConfirmationView.as_view()),
    path("me/tokens/", tokens.TokensView.as_view()),
    path("me/tokens/<int:id>/", tokens.TokenView.as_view()),
]
