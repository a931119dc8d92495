from django.apps import apps
from django.db import connection


def game_rows():
    """Every row of the games app, to show that a request changed nothing."""
    with connection.cursor() as cursor:
        return {
            model.__name__: sorted(map(repr, _rows(cursor, model)))
            for model in apps.get_app_config("games").get_models()
        }


def _rows(cursor, model):
    cursor.execute(f"SELECT * FROM {model._meta.db_table}")
    return cursor.fetchall()
