"""No model that names an account can be forgotten by the export or by its deletion."""

from django.apps import apps

from accounts.models import User
from accounts.personal_data import registry


def test_every_model_with_a_user_says_what_deletion_and_the_export_do():
    personal = {
        model
        for model in apps.get_models()
        if any(field.related_model is User for field in model._meta.fields)
    }
    assert personal - set(registry.registered) == set()
    for model, data in registry.registered.items():
        assert data.erase or data.kept, model
        assert data.export or data.withheld, model
