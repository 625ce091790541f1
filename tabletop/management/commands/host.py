from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from accounts.models import User
from tabletop.backups import in_use
from tabletop.host import links
from tabletop.migrating import migrate


class Command(BaseCommand):
    help = "Make an account this server's host. With no name, print a link that makes whoever opens it one."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?")
        parser.add_argument("--remove", action="store_true", help="that account is a host no longer")

    def handle(self, *args: Any, username: str | None, remove: bool, **options: Any) -> None:
        migrate()
        if username is None and remove:
            raise CommandError("Name the account that is to be a host no longer.")
        if username is None:
            origin = settings.PUBLIC_URL or in_use.server_url() or "http://127.0.0.1:8000"
            self.stdout.write(links.INVITATION.format(origin + links.issue()))
        elif user := User.called(username):
            links.set_host(user, not remove)
            self.stdout.write(f"{user.username} is {'no longer' if remove else 'now'} a host of this server.")
        else:
            raise CommandError(f"There is no account called {username}.")
