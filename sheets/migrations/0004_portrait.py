import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0003_origin"),
    ]

    operations = [
        migrations.CreateModel(
            name="Portrait",
            fields=[
                (
                    "sheet",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="portrait",
                        serialize=False,
                        to="sheets.sheet",
                    ),
                ),
                ("drawn", models.CharField(blank=True, max_length=40)),
                ("picture", models.TextField(blank=True)),
            ],
        ),
    ]
