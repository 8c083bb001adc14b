from django.db import models


class Job(models.Model):
    """Background work that is waiting, running or given up. It is deleted once done."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        FAILED = "failed"

    class Lane(models.TextChoices):
        """Each has workers of its own, so that none waits for another."""

        MATCHES = "matches"
        LONG = "long"
        DELIVERIES = "deliveries"

    kind = models.CharField(max_length=40)
    subject = models.BigIntegerField()  # the id of what is to be worked on
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    payload = models.JSONField(null=True, editable=False)  # for work that has no row of its own
    lane = models.CharField(max_length=10, choices=Lane, default=Lane.MATCHES)
    owner = models.BigIntegerField(default=0)  # the id of the person whose turn it uses up
    urgent = models.BooleanField(default=False)
    turn = models.BigIntegerField(default=0)
    run_after = models.DateTimeField(null=True)
    stalls_at = models.DateTimeField()  # when the sweeper steps in
    error = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["kind", "subject"], name="one_job_per_subject")]

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}"


class SiteState(models.Model):
    """The one row of facts about the site itself."""

    seen_at = models.DateTimeField(null=True)  # when a web process could last take a move
    key_mark = models.CharField(max_length=64, blank=True, db_default="")  # a hash of that process's secret key
    # Signs calendar links. It is here, and not in the secret key, so that a backup carries it to a new machine.
    calendar_key = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return "This site"


class Press(models.Model):
    """A form that has been sent, with its answer, so that sending it again repeats the answer and not the deed."""

    digest = models.CharField(max_length=64, primary_key=True)
    answer = models.BinaryField(null=True)  # once there is one. Only the same request can decrypt it
    expires = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name_plural = "presses"

    def __str__(self) -> str:
        return self.digest


class Channel(models.Model):
    """Something that pages watch. Its version rises in the transaction that changes it, so no update is lost."""

    name = models.CharField(max_length=60, primary_key=True)
    version = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.name
