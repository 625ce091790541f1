import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from accounts import passwords
from accounts.forms import SignUpForm
from accounts.models import User


class Command(BaseCommand):
    help = "Give an account a new, random password and print it. Its browsers are logged out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument(
            "--create", action="store_true", help="make the account, even with sign-ups closed"
        )

    def handle(self, *args: Any, username: str, create: bool, **options: Any) -> None:
        call_command("migrate", "accounts", verbosity=0, interactive=False)
        password = secrets.token_urlsafe(12)
        if create:
            form = SignUpForm({"username": username, "password": password})
            if not (form.is_valid() and form.save()):
                raise CommandError(" ".join(map(str, form.errors["username"])))
        elif user := User.called(username):
            passwords.replace(user, password)
        else:
            raise CommandError(f"There is no account called {username}. Add --create to make it.")
        self.stdout.write(f"The password of {username} is now: {password}")
