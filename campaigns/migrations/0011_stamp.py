from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0010_seats")]

    operations = [
        migrations.AddField(
            model_name="campaign", name="stamp", field=models.CharField(default="", max_length=16)
        ),
    ]
