from django.core.serializers.json import DjangoJSONEncoder
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0014_language")]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="facts",
            field=models.JSONField(encoder=DjangoJSONEncoder, null=True),
        ),
    ]
