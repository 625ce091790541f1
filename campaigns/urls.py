from django.urls import URLPattern, URLResolver, include, path

from campaigns.archive import downloads
from campaigns.pictures import map_files, music
from campaigns.pictures import views as pictures
from campaigns.views import deleting, dice, history, import_export, joining, recap, search, table

at_table: list[URLPattern | URLResolver] = [
    path("", table.page, name="table"),
    path("panel/<slug:name>/", table.panel, name="panel"),
    path("preview/", table.preview, name="preview"),
    path("dice/", dice.reading),
    path("dice/<int:seq>/", dice.unfolded),
    path("invite/", joining.invite, name="invite"),
    path("seats/", joining.seats, name="seats"),
    path("asking/", joining.asking, name="asking"),
    path("log/", history.log_page, name="log"),
    path("night/<int:night>/", recap.page, name="recap"),
    path("greeting/", recap.greeting),
    path("search/", search.page),
    path("notices/", include("campaigns.notices.views")),
    path("export/", import_export.export),
    path("log.md", downloads.log_markdown),
    path("log.html", downloads.log_page),
    path("archive/", downloads.archive, name="archive"),
    path("imported/", import_export.imported, name="imported"),
    path("delete/", deleting.delete, name="delete-campaign"),
    path("erase/", deleting.erase, name="erase-campaign"),
    path("restore/", deleting.restore, name="restore-campaign"),
    path("pictures/", pictures.upload),
    path("pictures/<slug:key>/", pictures.picture),
    path("music/", music.upload),
    path("music/<slug:key>/", music.listen),
    path("maps/import/", map_files.import_map),
    path("map/", pictures.map_state),
    path("maps/<slug:key>/picture/", pictures.map_picture),
]

urlpatterns = [
    path("campaigns/new/", joining.new_campaign, name="new-campaign"),
    path("campaigns/import/", import_export.import_campaign, name="import-campaign"),
    path("demo/<slug:slug>/", joining.demo, name="demo"),
    path("join/<slug:code>/", joining.join, name="join"),
    path("join/<slug:code>/ask/", joining.ask_for_seat, name="ask-for-seat"),
    path("seat/<slug:code>/", joining.personal_link, name="personal-link"),
    path("table/<uuid:id>/", include(at_table)),
]
