from importlib import import_module

from django.apps import AppConfig

from rules.registry import games


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # Importing these declares their commands, events and signal receivers.
        games()
        import_module("campaigns.commands")
        import_module("campaigns.demos")
        import_module("campaigns.deleting")
        import_module("campaigns.pictures.files")
