from django.db import models


class Forecaster(models.Model):
    """What has been learned about one set of rules. It can always be learned again."""

    key = models.CharField(max_length=64, unique=True)  # a digest of the rules and the version
    version = models.PositiveSmallIntegerField()
    rules = models.TextField(blank=True)  # the engine's Setup with no teams, until it has been learned
    learned = models.TextField(blank=True)  # the engine's Model, as JSON

    def __str__(self) -> str:
        return f"Forecaster {self.key[:12]}"
