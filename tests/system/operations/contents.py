"""Run by `eights manage shell`: puts a row in every table, and prints every row."""

import json
import uuid

from django.apps import apps
from django.contrib.auth.models import Group, Permission
from django.utils import timezone

from accounts.models import Block, User
from games.models import KeptSeat

# These change by themselves while a server runs.
MODELS = [
    model
    for model in apps.get_models(include_auto_created=True)
    if model.__name__ not in ("Heartbeat", "Extension", "Week")
]
# SQLite and Postgres spell these alike. Another type, such as a duration, would need converting.
SAMPLES = {
    "BooleanField": True,
    "CharField": "\\N♠",
    "DateTimeField": timezone.now(),
    "FloatField": 1 / 3,
    "IntegerField": 2,
    "JSONField": ["a\tb"],
    "TextField": "Two\nlines",
    "UUIDField": uuid.uuid4(),
}


def furnish():
    _promote(cat := User.objects.get(username="cat"))
    Block.objects.create(blocker=cat, blocked=User.objects.get(username="ben"))
    for model in MODELS:
        _some_row(model)
        for field in model._meta.concrete_fields:
            _sample(field)  # Fails for a type that no move to Postgres has been tried with.
    KeptSeat.objects.update(counted=False)  # Or this made-up result would be missed in a standing.


def show():
    def text(value):
        return json.dumps(value, default=str, sort_keys=True)

    rows = {model._meta.label: sorted(map(text, model._base_manager.values())) for model in MODELS}
    print(text(rows | {"rights": sorted(User.objects.get(username="cat").get_all_permissions())}))


def _promote(user):
    # With a permission made again, ids differ from those that a new database would give.
    moved = Permission.objects.get(codename="see_hidden_cards")
    moved.delete()
    moved.save()
    group = Group.objects.create(name="Night shift")
    group.permissions.add(Permission.objects.get(codename="moderate_game"))
    User.objects.filter(pk=user.pk).update(is_staff=True)
    user.groups.add(group)
    user.user_permissions.add(moved)


def _some_row(model):
    if row := model._base_manager.order_by("pk").last():
        return row
    needed = [
        field
        for field in model._meta.concrete_fields
        if not (field.null or field.has_default() or field.db_returning)
    ]
    return model._base_manager.create(**{field.name: _sample(field) for field in needed})


def _sample(field):
    if field.is_relation:
        return _some_row(field.related_model)
    kind = field.get_internal_type()
    sample = SAMPLES["IntegerField" if kind.endswith(("IntegerField", "AutoField")) else kind]
    return field.choices[0][0] if field.choices else sample
