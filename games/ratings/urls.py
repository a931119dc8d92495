from django.urls import path

from games.ratings.api import players, ratings

urlpatterns = [
    path("leaderboard/", players.LeaderboardView.as_view()),
    path("users/<str:username>/", players.ProfileView.as_view()),
    path("users/<str:username>/ratings/", ratings.RatingsView.as_view()),
    path("users/<str:username>/versus/<str:other>/", ratings.VersusView.as_view()),
]
