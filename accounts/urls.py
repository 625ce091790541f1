from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts import password_views, views

urlpatterns = [
    path("signup/", views.sign_up, name="signup"),
    path("login/", views.log_in, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("recover/", password_views.recover, name="recover"),
    path("reset/<slug:code>/", password_views.reset, name="reset-password"),
    path("account/password/", password_views.change, name="change-password"),
    path("account/recovery-code/", password_views.recovery_code, name="recovery-code"),
]
