from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_leeway_of_searches"),
    ]

    operations = [
        migrations.AlterField(model_name="seat", name="plan", field=models.JSONField(null=True)),
        # The column's default was JSON's null, which is not SQL's.
        migrations.RunSQL(
            "UPDATE games_seat SET plan = NULL WHERE plan = 'null'", migrations.RunSQL.noop
        ),
    ]
