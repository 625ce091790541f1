import secrets
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def spend_used_links(apps: Any, schema_editor: Any) -> None:
    """Links used to outlive their use. The log tells which were used: a move, and no new link after it."""
    Event, Seat = apps.get_model("campaigns", "Event"), apps.get_model("campaigns", "Seat")
    notices = Event.objects.filter(type="notice")
    moves = notices.filter(words__contains="moves to another device").order_by("seq")
    last_moves = {(move.campaign_id, move.data.get("seat")): move.seq for move in moves.iterator()}
    for (campaign, key), seq in last_moves.items():
        later = notices.filter(campaign=campaign, seq__gt=seq, audience__contains=f" {key} ")
        if not later.filter(words__contains="has a new personal link").exists():
            # A seat that nobody holds was imported with its log, and has a link that is new.
            held = Seat.objects.filter(campaign=campaign, key=key, user__isnull=False)
            held.update(spent_link=models.F("link_code"), link_code=secrets.token_urlsafe(16))


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0009_seen"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="link_beats_account",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="spent_link",
            field=models.CharField(blank=True, db_index=True, max_length=40),
        ),
        migrations.CreateModel(
            name="Asker",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("request", models.CharField(max_length=40)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "user"), name="one_request_each")
                ],
            },
        ),
        migrations.RunPython(spend_used_links, migrations.RunPython.noop),
    ]
