"""No model that names an account can be forgotten by the export or by its deletion."""

from django.apps import apps

from accounts import belongings
from accounts.models import User


def test_every_model_with_a_user_says_what_deletion_and_the_export_do():
    personal = {
        model
        for model in apps.get_models()
        if any(field.related_model is User for field in model._meta.fields)
    }
    assert personal - set(belongings.registered) == set()
    for model, belonging in belongings.registered.items():
        assert belonging.erase or belonging.kept, model
        assert belonging.export or belonging.withheld, model
