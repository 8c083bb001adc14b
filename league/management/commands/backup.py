from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from league.management.transfer import TransferCommand
from league.services.transfer import backups


class Command(TransferCommand):
    help = "Writes the whole site to one file, and prints its path. The site can go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, nargs="?", help="a file or a folder; by default, LONGROOM_DATA/backups")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> str:
        return str(backups.back_up(file))
