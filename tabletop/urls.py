from django.urls import URLPattern, URLResolver, include, path

from accounts import api as accounts
from campaigns.adventures import api as adventure_api
from campaigns.adventures import views as adventure_pages
from campaigns.pictures import api as pictures
from campaigns.views import sheets as table_sheets
from sheets import api as sheets
from tabletop import account, reference, ruleset_api, views

api: list[URLPattern | URLResolver] = [
    path("accounts/", accounts.Accounts.as_view()),
    path("accounts/me/delete/", account.DeleteAccount.as_view()),
    path("accounts/me/password/", accounts.Password.as_view()),
    path("tokens/", accounts.Tokens.as_view()),
    path("tokens/<int:number>/", accounts.OneToken.as_view()),
    path("", include("campaigns.api.urls")),
    *adventure_api.urlpatterns,
    path("campaigns/<uuid:id>/pictures/", pictures.Pictures.as_view()),
    path("campaigns/<uuid:id>/pictures/<slug:key>/", pictures.Picture.as_view()),
    path("campaigns/<uuid:id>/music/", pictures.MusicUploads.as_view()),
    path("campaigns/<uuid:id>/music/<slug:key>/", pictures.Music.as_view()),
    path("campaigns/<uuid:id>/maps/import/", pictures.ImportMap.as_view()),
    path("campaigns/<uuid:id>/map/", pictures.MapState.as_view()),
    path("campaigns/<uuid:id>/maps/<slug:key>/picture/", pictures.MapPicture.as_view()),
    path("rulesets/", ruleset_api.Rulesets.as_view()),
    path("rulesets/<slug:slug>/resolve/", ruleset_api.Resolve.as_view()),
    path("rulesets/<slug:slug>/odds/", ruleset_api.Odds.as_view()),
    *sheets.urlpatterns,
    path("schema/", reference.Schema.as_view(), name="schema"),
]

urlpatterns = [
    path("", views.front, name="front"),
    path("healthz", views.health),
    path("table/<uuid:id>/socket/", views.no_socket),
    path("", include("accounts.urls")),
    path("", include("campaigns.urls")),
    path("", include("sheets.urls")),
    path("", include("tabletop.host.urls")),
    *table_sheets.urlpatterns,
    *adventure_pages.urlpatterns,
    path("account/", account.account, name="account"),
    path("account/tokens/<int:number>/revoke/", account.revoke, name="revoke-token"),
    path("account/delete/", account.delete, name="delete-account"),
    path("api/", reference.page, name="api-reference"),
    path("api/v1/", include(api)),
]

handler400 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
