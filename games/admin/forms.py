"""What a moderator fills in to act."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib.auth.models import Group, Permission
from django.utils import timezone

from games.services.moderation import guards, rights

FOR_GOOD = "for_good"
_TERMS = {1: "An hour", 24: "A day", 72: "3 days", 168: "A week", 720: "30 days", 8760: "A year"}


def _reason(help_text: str) -> forms.CharField:
    return forms.CharField(
        max_length=guards.MAX_REASON,
        widget=forms.Textarea({"rows": 3, "autofocus": True}),
        error_messages={"required": "Give a reason. It goes into the audit log."},
        help_text=f"{help_text} It outlives a deleted account, so leave names out.",
    )


class ReasonForm(forms.Form):
    reason = _reason("Kept in the audit log.")


class LookForm(ReasonForm):
    seq = forms.IntegerField(required=False, widget=forms.HiddenInput)


class MuteForm(ReasonForm):
    field_order = ["until"]
    until = forms.ChoiceField(
        label="For how long",
        choices=[*_TERMS.items(), (FOR_GOOD, "For good")],
        initial=24,
        widget=forms.RadioSelect,
    )

    def clean_until(self) -> Any:
        hours = self.cleaned_data["until"]
        return None if hours == FOR_GOOD else timezone.now() + timedelta(hours=int(hours))


class SuspendForm(MuteForm):
    reason = _reason("The player is shown this, and it is kept in the audit log.")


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
