"""The `longroom` command, which is also manage.py."""

import gc
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    gc.set_threshold(20_000)  # Django makes objects by the million, and the default looks through them every 700
    try:
        execute_from_command_line(["longroom", *sys.argv[1:]])
    except KeyboardInterrupt:
        sys.exit(130)
