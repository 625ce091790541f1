from django.db import models


class HostChoices(models.Model):
    """What was chosen on the host's page. It has one row at most."""

    daily_backups = models.PositiveSmallIntegerField(default=7)  # how many are kept; 0 makes none
    home_address = models.CharField(max_length=45, blank=True)  # by which the home network is let in

    @classmethod
    def get(cls) -> "HostChoices":
        return cls.objects.first() or cls()

    @classmethod
    def change(cls, **choices: int | str) -> None:
        cls.objects.update_or_create(pk=1, defaults=choices)


class HostLink(models.Model):
    """An unused link that makes whoever opens it the host. Only its digest is kept."""

    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()
