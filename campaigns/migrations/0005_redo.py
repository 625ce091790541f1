from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_deleted"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="undid",
            field=models.PositiveIntegerField(null=True),
        ),
    ]
