from django.urls import include, path

from sheets import portrait_views, views

one_sheet = [
    path("", views.sheet, name="library-sheet"),
    path("edit/", views.edit, name="library-edit"),
    path("duplicate/", views.duplicate, name="library-duplicate"),
    path("delete/", views.delete, name="library-delete"),
    path("restore/", views.restore, name="library-restore"),
    path("portrait/", portrait_views.picture, name="library-portrait"),
    path("portrait/pick/", portrait_views.pick, name="library-pick-portrait"),
    path("as/<slug:form>/", views.copy, name="library-copy"),
]

urlpatterns = [
    path("library/", views.shelves, name="library"),
    path("library/add/", views.add, name="library-add"),
    path("library/new/<slug:slug>/<slug:kind>/", views.starters, name="library-new"),
    path("library/blank/<slug:slug>/<slug:kind>/", views.blank, name="blank-sheet"),
    path("library/paste/", views.paste, name="library-paste"),
    path("library/paste/preview/", views.preview, name="library-preview"),
    path("library/paste/file/", views.file_as_text, name="file-as-text"),
    path("library/<uuid:id>/", include(one_sheet)),
]
