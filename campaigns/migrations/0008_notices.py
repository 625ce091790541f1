import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import sheets.columns


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_adventures"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Subscription",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(max_length=1000)),
                ("page", models.TextField()),
                ("told", models.PositiveIntegerField()),
                ("testing", models.BooleanField(default=False)),
                ("due", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("problem", models.CharField(blank=True, max_length=200)),
                ("delivered", models.DateTimeField(null=True)),
                ("session", models.CharField(db_index=True, max_length=40)),
                ("public_key", models.BinaryField()),
                ("auth_secret", models.BinaryField()),
                ("asked", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(max_length=1000)),
                ("page", models.TextField()),
                ("told", models.PositiveIntegerField()),
                ("testing", models.BooleanField(default=False)),
                ("due", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("problem", models.CharField(blank=True, max_length=200)),
                ("delivered", models.DateTimeField(null=True)),
                ("rolls", models.BooleanField(default=True)),
                ("moves", models.BooleanField(default=True)),
                ("recaps", models.BooleanField(default=True)),
                ("parts_sent", models.PositiveIntegerField(default=0)),
                ("stopped", models.BooleanField(default=False)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="campaign",
            name="waits",
            field=sheets.columns.JsonText(null=True),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("topic", "chat")), fields=["campaign", "seq"], name="event_chat"
            ),
        ),
        migrations.AddField(
            model_name="subscription",
            name="seat",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="subscriptions", to="campaigns.seat"
            ),
        ),
        migrations.AddField(
            model_name="subscription",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="webhook",
            name="campaign",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="webhook", to="campaigns.campaign"
            ),
        ),
        migrations.AddConstraint(
            model_name="subscription",
            constraint=models.UniqueConstraint(fields=("seat", "address"), name="subscription_address"),
        ),
    ]
