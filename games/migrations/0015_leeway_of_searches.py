from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_games_of_clubs"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="leeway",
            field=models.CharField(blank=True, db_default="", max_length=32),
        ),
    ]
