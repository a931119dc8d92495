"""What each list can be searched by. Nothing else in a query string is read."""

from typing import Any

from django import forms

from accounts.models import Appeal, User
from accounts.sanctions import names
from config.api.fields import MAX_INTEGER
from games.models import ReportStatus, Status
from games.moderation.admin.words import ACTIONS
from games.moderation.selectors.searches import DAMAGED, id_span

_ANY = ("", "Any")


class Account(forms.CharField):
    """A name that logs in, or `#12` for the account with that number, which a deleted one keeps."""

    def __init__(self, required: bool = False, **kwargs: Any) -> None:
        super().__init__(required=required, max_length=30, **kwargs)

    def clean(self, value: Any) -> User | None:
        text = super().clean(value)
        if not text:
            return None
        if text.startswith("#") and text[1:].isdecimal():
            user = User.objects.filter(pk=int(text[1:])).first()
        else:
            user = names.owner(text)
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
    status = forms.ChoiceField(
        choices=[_ANY, *Status.choices, (DAMAGED, "Damaged")], required=False
    )
    since = Day(label="Created from")
    until = Day(label="To")


class ReportFilter(Filter):
    status = forms.ChoiceField(choices=[*ReportStatus.choices, ("any", "Any")], required=False)
    player = Account(label="About the player")


class AppealFilter(Filter):
    status = forms.ChoiceField(choices=[*Appeal.Status.choices, ("any", "Any")], required=False)


class ChatFilter(Filter):
    player = Account(label="Written by")
    game = forms.CharField(label="Game's id, or its start", required=False, max_length=300)
    q = forms.CharField(label="Contains", required=False, max_length=100)
    # A message's number, to be shown with those round it.
    around = forms.IntegerField(required=False, max_value=MAX_INTEGER, widget=forms.HiddenInput)

    def clean_game(self) -> str:
        text: str = self.cleaned_data["game"]
        if text and not id_span(text):
            raise forms.ValidationError("Give at least the first 4 characters of a game's id.")
        return text


class UserFilter(Filter):
    q = forms.CharField(label="Name, or part of it", required=False, max_length=254)
    standing = forms.ChoiceField(
        choices=[_ANY, *((s, s.title()) for s in ("suspended", "muted", "staff", "deleted"))],
        required=False,
    )


class SuspectFilter(Filter):
    DAYS = 30
    after = forms.IntegerField(required=False, min_value=0, widget=forms.HiddenInput)
    days = forms.TypedChoiceField(
        label="Rated wins of the last",
        choices=[(days, f"{days} days") for days in (DAYS, 7, 90, 365)],
        coerce=int,
        required=False,
    )


class PairFilter(forms.Form):
    other = Account(label="The other account", required=True)

    def __init__(self, account: User, *args: Any) -> None:
        super().__init__(*args)
        self.account = account

    def clean_other(self) -> User:
        other: User = self.cleaned_data["other"]
        if other == self.account:
            raise forms.ValidationError("Name another account: that is this one.")
        return other


class AuditFilter(Filter):
    moderator = Account()
    player = Account()
    action = forms.ChoiceField(choices=[_ANY, *ACTIONS.items()], required=False)
