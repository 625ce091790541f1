from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, call_command

from accounts.models import Host


class Command(BaseCommand):
    help = "Open or close sign-ups, and with them the demos. Invited players can still take a seat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("change", nargs="?", choices=["open", "close"])

    def handle(self, *args: Any, change: str | None, **options: Any) -> None:
        call_command("migrate", "accounts", verbosity=0, interactive=False)
        if change:
            Host.objects.update_or_create(pk=1, defaults={"sign_ups": change == "open"})
        self.stdout.write(f"Sign-ups are {'open' if Host.takes_sign_ups() else 'closed'}.")
