from django.urls import path

from tabletop.host import access, accounts, backups, views
from tabletop.host.access import View, host_only

_FOR_THE_HOST: list[tuple[str, View, str]] = [
    ("", views.page, "host"),
    ("friends/", views.friends, "host-friends"),
    ("friends/alarm/", views.tunnel_alarm, "host-alarm"),
    ("signups/", accounts.sign_ups, "host-signups"),
    ("accounts/", accounts.add, "host-add-account"),
    ("accounts/<int:user>/reset/", accounts.reset, "host-reset"),
    ("accounts/<int:user>/host/", accounts.set_host, "host-set-host"),
    ("backups/", backups.make, "host-backups"),
    ("backups/daily/", backups.daily, "host-daily"),
    ("backups/file/<str:file>/", backups.download, "host-backup"),
]

urlpatterns = [
    path("host/link/<slug:code>/", access.open_link, name="host-link"),
    *(path(f"host/{route}", host_only(view), name=name) for route, view, name in _FOR_THE_HOST),
]
