"""Telling open pages that something has changed. `streams` carries the news to them."""

from dataclasses import dataclass

from django.core import signing
from django.db import connection

from league.models import Channel

PREFIX = "/live/"
TICKET_LIFE = 24 * 3600
_signer = signing.TimestampSigner(salt="live")


@dataclass(frozen=True)
class Watch:
    """What a page needs in order to stay up to date. Show it only to someone who may see the channel's subject."""

    channel: str
    version: int

    @property
    def stream(self) -> str:
        """Says only that there is a new version, which the page then fetches."""
        return PREFIX + _signer.sign_object([self.channel, False])

    @property
    def public_stream(self) -> str:
        """Carries each new version's public HTML, rendered once for everyone."""
        return PREFIX + _signer.sign_object([self.channel, True])


def watch(kind: str, subject: int = 0) -> Watch:
    """Call this before reading what the page shows, so that a change in between is not missed."""
    name = f"{kind}:{subject}"
    return Watch(name, Channel.objects.filter(name=name).values_list("version", flat=True).first() or 0)


def publish(kind: str, subject: int = 0) -> None:
    table = Channel._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} (name, version) VALUES (%s, 1) "
            f"ON CONFLICT (name) DO UPDATE SET version = {table}.version + 1",
            [f"{kind}:{subject}"],
        )


def read_ticket(ticket: str) -> tuple[str, bool] | None:
    """The channel, and whether its HTML is wanted."""
    try:
        channel, with_html = _signer.unsign_object(ticket, max_age=TICKET_LIFE)
    except signing.BadSignature:
        return None
    return channel, with_html
