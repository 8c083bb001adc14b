from django.db import models


class Job(models.Model):
    """Background work that is waiting, running or given up. It is deleted once done."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        FAILED = "failed"

    kind = models.CharField(max_length=40)
    subject = models.BigIntegerField()  # the id of what is to be worked on
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    stalls_at = models.DateTimeField()  # when the sweeper steps in
    error = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["kind", "subject"], name="one_job_per_subject")]

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}"


class Channel(models.Model):
    """Something that pages watch. Its version rises in the transaction that changes it, so no update is lost."""

    name = models.CharField(max_length=60, primary_key=True)
    version = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.name
