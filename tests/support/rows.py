from django.apps import apps


def game_rows():
    """Every row of the games app, to show that a request changed nothing."""
    return {
        model.__name__: sorted(map(repr, model.objects.values()))
        for model in apps.get_app_config("games").get_models()
    }
