from django.apps import AppConfig


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        # These import models, which Django allows only now.
        from accounts.views import guest_logged_in
        from sheets import library

        guest_logged_in.connect(library.bring_sheets_along)
