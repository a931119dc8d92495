from django.urls import path

from games.play.api import away, moves, plans, table

urlpatterns = [
    path("games/<game:id>/moves/", moves.MovesView.as_view()),
    path("games/<game:id>/", table.GameView.as_view()),
    path("games/<game:id>/resign/", moves.ResignView.as_view()),
    path("games/<game:id>/autoplay/", moves.AutoplayView.as_view()),
    path("games/<game:id>/plan/", plans.PlanView.as_view()),
    path("games/<game:id>/plan/offer/", plans.OfferView.as_view()),
    path("me/away/", away.AwayView.as_view()),
]
