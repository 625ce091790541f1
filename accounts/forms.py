from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.db import IntegrityError, transaction

from accounts.models import User

CLOSED = "This server's host has closed sign-ups. Ask them for an account; an invite link needs none."
TAKEN = "That username is taken."


class SignUpForm(forms.Form):
    username = forms.CharField(
        max_length=60,
        validators=[User.username_validator],
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none", "autofocus": True}),
    )
    password = forms.CharField(
        max_length=1000,
        strip=False,
        help_text="At least 8 characters.",
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_username(self) -> str:
        username = User.normalize_username(self.cleaned_data["username"])
        self.fields["username"].run_validators(username)
        if User.objects.filter(username__iexact=username).exists():
            raise forms.ValidationError(TAKEN, "taken")
        return username

    def save(self, visitor: Any = None) -> User | None:
        """Make the account. A guest becomes it, and so keeps their seats."""
        user = visitor if isinstance(visitor, User) and visitor.is_guest else User()
        user.username, user.is_guest = self.cleaned_data["username"], False
        user.set_password(self.cleaned_data["password"])
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            self.add_error("username", forms.ValidationError(TAKEN, "taken"))
            return None
        return user
