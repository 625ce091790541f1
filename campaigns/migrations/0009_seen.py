from typing import Any

from django.db import migrations, models


def read_up_to_date(apps: Any, schema_editor: Any) -> None:
    """Nothing from before the upgrade counts as unread."""
    campaigns = apps.get_model("campaigns", "Campaign").objects.filter(pk=models.OuterRef("campaign"))
    apps.get_model("campaigns", "Seat").objects.update(seen=models.Subquery(campaigns.values("last_seq")))


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0008_notices")]

    operations = [
        migrations.AddField(model_name="seat", name="seen", field=models.PositiveIntegerField(default=0)),
        migrations.AddField(model_name="seat", name="greeted", field=models.PositiveIntegerField(default=0)),
        migrations.RunPython(read_up_to_date, migrations.RunPython.noop),
    ]
