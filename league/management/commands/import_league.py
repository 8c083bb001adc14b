from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from league.management.transfer import TransferCommand
from league.models import User
from league.services.transfer import league_files


class Command(TransferCommand):
    help = "Adds a league from another Longroom's file, all or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--commissioner", metavar="USER", help="who runs it; without one, administrators do")

    def handle(self, *args: Any, file: Path, commissioner: str | None, **options: Any) -> str:
        user = User.objects.filter(username__iexact=commissioner or "", is_guest=False).first()
        if commissioner and user is None:
            raise CommandError(f"There is no user called {commissioner!r}.")
        with file.open("rb") as saved:
            league = league_files.import_league(user, saved, str(file))
        return f"Imported {league} as league {league.pk}."
