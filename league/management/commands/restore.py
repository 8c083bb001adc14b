from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError, call_command

from league.management.transfer import TransferCommand
from league.models import Pack, User
from league.services.transfer import backups


class Command(TransferCommand):
    help = "Replaces everything on the site with a backup, from either database. The site can go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--noinput", "--no-input", "--yes", action="store_true", help="do not ask first")

    def handle(self, *args: Any, file: Path, noinput: bool, **options: Any) -> str:
        made = f"the backup of {backups.made_at(file):%Y-%m-%d %H:%M} UTC"
        call_command("migrate", verbosity=0, interactive=False)
        if User.objects.exists() or Pack.objects.exists():
            if not (noinput or _agreed(f"Replace everything on this site with {made}? Type yes: ")):
                raise CommandError("Nothing was restored.")
            self.stdout.write(f"The site as it was is in {backups.back_up(None)}")
        backups.restore(file)
        return f"Restored {made}."


def _agreed(question: str) -> bool:
    try:
        return input(question).strip().lower() in ("yes", "y")
    except EOFError:
        raise CommandError("Nothing was restored. Give --noinput to restore without being asked.") from None
