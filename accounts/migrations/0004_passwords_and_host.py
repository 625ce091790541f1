from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_sent_form"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="is_host",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="user",
            name="password_changed",
            field=models.DateTimeField(db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="recovery_digest",
            field=models.CharField(blank=True, max_length=64),
        ),
    ]
