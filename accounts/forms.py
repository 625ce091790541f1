from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.db import IntegrityError, transaction

from accounts import passwords
from accounts.models import User

CLOSED = "This server's host has closed sign-ups. Ask them for an account; an invite link needs none."
TAKEN = "That username is taken."


def _in_plain_words(form: forms.BaseForm) -> None:
    for name, field in form.fields.items():
        label = field.label or name.capitalize()
        field.error_messages = field.error_messages | {
            "required": f"{label} must be given.",
            "max_length": f"{label} can be at most %(limit_value)s characters long.",
            "invalid": f"{label} can hold letters, digits and @ . + - _ but no spaces.",
            "null_characters_not_allowed": f"{label} holds a character that cannot be stored.",
        }


def _username() -> forms.CharField:
    return forms.CharField(
        max_length=60,
        validators=[User.username_validator],
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none", "autofocus": True}),
    )


def _new_password(label: str) -> forms.CharField:
    return forms.CharField(
        label=label,
        max_length=1000,
        strip=False,
        help_text="At least 8 characters.",
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class PlainForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _in_plain_words(self)


class LogInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not go together. Capitals matter in the password.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _in_plain_words(self)

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        user = User.called(typed)
        return user.username if user else typed


class ResetForm(PlainForm):
    new = _new_password("New password")


class ConfirmForm(PlainForm):
    """Asks a user who is logged in for their password."""

    old = forms.CharField(
        label="Your password",
        max_length=1000,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_old(self) -> None:
        if not self.user.check_password(self.cleaned_data["old"]):
            raise forms.ValidationError("That is not your password, so nothing was changed.", "wrong")


class ChangeForm(ConfirmForm):
    new = _new_password("New password")


class RecoverForm(PlainForm):
    username = _username()
    code = forms.CharField(
        label="Recovery code",
        max_length=100,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
    new = _new_password("New password")

    user: User

    def clean(self) -> None:
        if {"username", "code"} <= self.cleaned_data.keys():
            user = User.called(self.cleaned_data["username"])
            if not (user and user.is_active and passwords.is_recovery_code(user, self.cleaned_data["code"])):
                message = (
                    "That is not the recovery code of that account. Only the newest works, and only once."
                )
                raise forms.ValidationError(message, "wrong")
            self.user = user


class SignUpForm(PlainForm):
    username = _username()
    password = _new_password("Password")

    def clean_username(self) -> str:
        username = User.normalize_username(self.cleaned_data["username"])
        self.fields["username"].run_validators(username)
        if User.called(username):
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
