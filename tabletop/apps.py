from django.apps import AppConfig


class TabletopConfig(AppConfig):
    name = "tabletop"

    def ready(self) -> None:
        from accounts.views import guest_logged_in
        from tabletop.host import links

        guest_logged_in.connect(links.follow_guest)
