from django.urls import path

from games.clubs.api import boards, clubs, members, standings, tables

urlpatterns = [
    path("clubs/", clubs.ClubsView.as_view()),
    path("clubs/<game:id>/", clubs.ClubView.as_view()),
    path("clubs/<game:id>/preview/", clubs.PreviewView.as_view()),
    path("clubs/<game:id>/join/", members.JoinView.as_view()),
    path("clubs/<game:id>/leave/", members.LeaveView.as_view()),
    path("clubs/<game:id>/members/", members.MembersView.as_view()),
    path("clubs/<game:id>/members/<str:username>/", members.MemberView.as_view()),
    path("clubs/<game:id>/posts/", boards.PostsView.as_view()),
    path("clubs/<game:id>/games/", tables.GamesView.as_view()),
    path("clubs/<game:id>/calls/", tables.CallsView.as_view()),
    path("clubs/<game:id>/tournaments/", tables.TournamentsView.as_view()),
    path("clubs/<game:id>/standings/", standings.StandingsView.as_view()),
    path("clubs/<game:id>/standings.csv/", standings.StandingsCsvView.as_view()),
]
