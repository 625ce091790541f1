from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.db import IntegrityError, transaction

from accounts.models import User

CLOSED = "This server's host has closed sign-ups. Ask them for an account; an invite link needs none."
TAKEN = "That username is taken."


def _in_plain_words(form: forms.BaseForm) -> None:
    for name, field in form.fields.items():
        label = name.capitalize()
        field.error_messages = field.error_messages | {
            "required": f"{label} must be given.",
            "max_length": f"{label} can be at most %(limit_value)s characters long.",
            "invalid": f"{label} can hold letters, digits and @ . + - _ but no spaces.",
            "null_characters_not_allowed": f"{label} holds a character that cannot be stored.",
        }


class LogInForm(AuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _in_plain_words(self)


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

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _in_plain_words(self)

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
