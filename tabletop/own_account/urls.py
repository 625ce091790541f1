from django.urls import path

from tabletop.own_account import api, views

urlpatterns = [
    path("account/", views.account, name="account"),
    path("account/tokens/<int:number>/revoke/", views.revoke, name="revoke-token"),
    path("account/delete/", views.delete, name="delete-account"),
    path("api/v1/accounts/me/delete/", api.DeleteAccount.as_view()),
    path("api/v1/tokens/", api.Tokens.as_view()),
    path("api/v1/tokens/<int:number>/", api.OneToken.as_view()),
]
