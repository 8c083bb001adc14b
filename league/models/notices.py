"""What one person is told, and the devices on which they hear it."""

from django.db import models

from cricket_engine.words import counted
from league.models.accounts import User
from league.models.leagues import League
from league.models.matches import Match


class Notice(models.Model):
    """A line of an inbox. Later news of the same subject takes its place."""

    class Kind(models.TextChoices):
        TURN = "turn", "Your turn"
        CHALLENGE = "challenge", "Challenges and rematches"
        ORDERS = "orders", "An injured player in your orders"
        OFFER = "offer", "Trade offers"
        MARKET = "market", "A market is opening"
        OUTBID = "outbid", "Being outbid"
        RESULT = "result", "Your results"
        ANNOUNCEMENT = "announcement", "Announcements and polls"
        BOARD = "board", "Messages on the board"
        NEWS = "news", "Each round's news"
        WEBHOOK = "webhook", "A webhook has stopped"

    user = models.ForeignKey(User, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=12, choices=Kind)
    subject = models.CharField(max_length=60)  # such as "deal:12"
    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    text = models.TextField()
    link = models.CharField(max_length=200)
    earlier = models.PositiveIntegerField(default=0)  # unread ones whose place it took
    at = models.DateTimeField(db_index=True)
    read = models.BooleanField(default=False)
    mail_at = models.DateTimeField(null=True, db_index=True)  # when it is to go, unless it has been read
    push_at = models.DateTimeField(null=True, db_index=True)
    sent = models.DateTimeField(null=True)  # when its subject was last mailed or pushed

    class Meta:
        ordering = ["-at", "-pk"]
        indexes = [
            models.Index(fields=["subject"], name="notices_by_subject"),
            models.Index(fields=["kind"], name="notices_by_kind"),
        ]
        constraints = [models.UniqueConstraint(fields=["user", "subject"], name="one_notice_per_subject")]

    def __str__(self) -> str:
        return self.text + (f" It takes the place of {counted(self.earlier, 'unread notice')}." if self.earlier else "")

    def get_absolute_url(self) -> str:
        return self.link


class PushDevice(models.Model):
    """A browser's Web Push subscription."""

    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=40)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Device {self.pk}"
