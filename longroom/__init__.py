"""The site's settings and entry points. Its public surface is the `longroom` command and the environment variables."""

from longroom.celery import app as celery_app

__all__ = ["celery_app"]
