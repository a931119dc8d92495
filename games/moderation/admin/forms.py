"""What a moderator fills in to act."""

from datetime import datetime, timedelta
from typing import Any, cast

from django import forms
from django.contrib.auth.models import Group, Permission
from django.utils import timezone

from accounts.models.sanction import WITH_TERM, Sanction
from games.models import ChatMessage, ReportStatus
from games.moderation import guards
from games.moderation.admin.filters import Account
from games.moderation.services import rights

FOR_GOOD = "for_good"
_TERMS = {1: "An hour", 24: "A day", 72: "3 days", 168: "A week", 720: "30 days", 8760: "A year"}


def _reason(help_text: str) -> forms.CharField:
    return forms.CharField(
        max_length=guards.MAX_REASON,
        widget=forms.Textarea({"rows": 3, "autofocus": True}),
        error_messages={"required": "Give a reason. It goes into the audit log."},
        help_text=f"{help_text} It outlives a deleted account, so leave names out.",
    )


def _end(hours: str | int) -> datetime | None:
    return None if hours in (FOR_GOOD, "") else timezone.now() + timedelta(hours=int(hours))


class ReasonForm(forms.Form):
    reason = _reason("Kept in the audit log.")


class ToldForm(ReasonForm):
    reason = _reason("The player is shown this, and it is kept in the audit log.")


class AppealForm(ToldForm):
    # The id of the sanction that the moderator saw in force. The page fills it in afresh each time.
    seen = forms.IntegerField(required=False, widget=forms.HiddenInput)


class LookForm(ReasonForm):
    seq = forms.IntegerField(required=False, widget=forms.HiddenInput)


class TermForm(ToldForm):
    field_order = ["until"]
    until = forms.ChoiceField(
        label="For how long",
        choices=[*_TERMS.items(), (FOR_GOOD, "For good")],
        initial=24,
        widget=forms.RadioSelect,
    )

    def clean_until(self) -> datetime | None:
        return _end(self.cleaned_data["until"])


class SuspendForm(TermForm):
    """Asks for a suspension's term. None that would shorten the one `in_force` is preselected."""

    # The sanction that the moderator saw in force, or 0. The page fills it in afresh each time.
    replaces = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        current: Sanction | None = self.initial.get("in_force")
        if current:
            shorter = [hours for hours in _TERMS if current.outlasts(_end(hours))]
            longer = [hours for hours in _TERMS if hours not in shorter]
            self.initial["until"] = longer[0] if longer else FOR_GOOD
            labels = _TERMS | {hours: f"{_TERMS[hours]} (shortens it)" for hours in shorter}
            until = cast(forms.ChoiceField, self.fields["until"])
            until.choices = [*labels.items(), (FOR_GOOD, "For good")]


class MuteForm(SuspendForm):
    reason = _reason("Kept in the audit log.")
    shown = forms.BooleanField(label="Show the player this reason", required=False, initial=True)


class CaseForm(TermForm):
    """Asks how to settle a case: the fields of a `Verdict`, and the reason."""

    sanction = forms.ChoiceField(
        choices=[
            ("", "None"),
            (Sanction.Kind.WARNING, "Warn"),
            (Sanction.Kind.MUTE, "Mute"),
            (Sanction.Kind.SUSPENSION, "Suspend"),
        ],
        required=False,
        initial="",
        widget=forms.RadioSelect,
    )
    rename = forms.BooleanField(required=False)
    hide_all = forms.BooleanField(required=False)
    hide = forms.ModelMultipleChoiceField(ChatMessage.objects.all(), required=False)
    status = forms.ChoiceField(
        label="Close the reports as",
        choices=[(ReportStatus.RESOLVED, "Resolved"), (ReportStatus.DISMISSED, "Dismissed")],
        initial=ReportStatus.RESOLVED,
        widget=forms.RadioSelect,
    )
    last_report = forms.IntegerField(required=False, widget=forms.HiddenInput)
    reason = _reason("A player who is sanctioned or renamed is shown this. It is in the audit log.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["until"].required = self.data.get("sanction") in WITH_TERM
        # The evidence comes first on this page.
        del self.fields["reason"].widget.attrs["autofocus"]

    def clean_hide(self) -> list[int]:
        return [said.pk for said in self.cleaned_data["hide"]]


class VoidBetweenForm(ReasonForm):
    other = Account(required=True, widget=forms.HiddenInput)
    # The number of games that the moderator was shown. The page fills it in afresh each time.
    seen = forms.IntegerField(required=False, widget=forms.HiddenInput)


class DeleteForm(ReasonForm):
    field_order = ["name"]
    name = forms.CharField(label="Type the account's name", max_length=30)


class Permissions(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: Permission) -> str:
        return obj.name


class PermissionsForm(ReasonForm):
    field_order = ["name", "groups", "permissions"]
    permissions = Permissions(rights.grantable(), required=False)


class NewGroupForm(PermissionsForm):
    name = forms.CharField(max_length=150)


class RightsForm(PermissionsForm):
    groups = forms.ModelMultipleChoiceField(
        Group.objects.order_by("name"), required=False, widget=forms.CheckboxSelectMultiple
    )
