from django.urls import include, path

from campaigns.api import archives, campaigns, playing, search, sheets, views

at_table = [
    path("", campaigns.Campaign.as_view()),
    path("commands/", playing.Commands.as_view()),
    path("events/", playing.Events.as_view()),
    path("search/", search.Search.as_view()),
    path("seats/", playing.Seats.as_view()),
    path("rolls/", playing.Rolls.as_view()),
    path("sheets/", sheets.Sheets.as_view()),
    path("sheets/<slug:figure>/", sheets.Sheet.as_view()),
    path("views/<slug:name>/", views.GameView.as_view()),
    path("archive/", archives.Archive.as_view()),
    path("log.md", archives.LogMarkdown.as_view()),
    path("log.html", archives.LogPage.as_view()),
    path("restore/", campaigns.Restore.as_view()),
    path("erase/", campaigns.Erase.as_view()),
]

urlpatterns = [
    path("campaigns/", campaigns.Campaigns.as_view()),
    path("campaigns/import/", archives.Import.as_view()),
    path("campaigns/<uuid:id>/", include(at_table)),
    path("invites/<slug:code>/join/", campaigns.Join.as_view()),
]
