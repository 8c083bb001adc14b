import os

from celery import Celery

# Importing the package runs this, so it serves every entry point.
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "longroom.settings")

app = Celery("longroom")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["league"])
