"""What each list can be searched by. Nothing else in a query string is read."""

from typing import Any

from django import forms

from accounts.models import User
from games.admin.words import ACTIONS
from games.models import ReportStatus, Status

_ANY = ("", "Any")


class Account(forms.CharField):
    """A username, or `#12` for the account with that number, which a deleted one keeps."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, max_length=30, **kwargs)

    def clean(self, value: Any) -> User | None:
        text = super().clean(value)
        if not text:
            return None
        if text.startswith("#") and text[1:].isdecimal():
            user = User.objects.filter(pk=int(text[1:])).first()
        else:
            user = User.objects.named(text)
        if user is None:
            raise forms.ValidationError("No account has that name.")
        return user


class Day(forms.DateField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, widget=forms.DateInput({"type": "date"}), **kwargs)


class Filter(forms.Form):
    after: forms.Field = forms.IntegerField(required=False, widget=forms.HiddenInput)


class GameFilter(Filter):
    after = forms.UUIDField(required=False, widget=forms.HiddenInput)
    q = forms.CharField(label="Id, its start, or a link", required=False, max_length=300)
    player = Account()
    status = forms.ChoiceField(choices=[_ANY, *Status.choices], required=False)
    since = Day(label="Created from")
    until = Day(label="To")


class ReportFilter(Filter):
    status = forms.ChoiceField(choices=[*ReportStatus.choices, ("any", "Any")], required=False)
    player = Account(label="About the player")


class ChatFilter(Filter):
    player = Account(label="Written by")
    game = forms.UUIDField(label="Game's whole id", required=False)
    q = forms.CharField(label="Contains", required=False, max_length=100)


class UserFilter(Filter):
    q = forms.CharField(label="Name, or part of it", required=False, max_length=254)
    standing = forms.ChoiceField(
        choices=[_ANY, *((s, s.title()) for s in ("suspended", "muted", "staff", "deleted"))],
        required=False,
    )


class AuditFilter(Filter):
    moderator = Account()
    player = Account()
    action = forms.ChoiceField(choices=[_ANY, *ACTIONS.items()], required=False)
