from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0002_library"),
    ]

    operations = [
        migrations.AddField(
            model_name="sheet",
            name="origin",
            field=models.CharField(blank=True, db_default="", max_length=200),
        ),
    ]
