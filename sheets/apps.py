from importlib import import_module

from django.apps import AppConfig


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        import_module("sheets.library")  # for its signal receiver
