"""Runs `cricket-engine` in this process, which is far quicker than starting it."""

import json
from typing import NamedTuple

import pytest

from cricket_engine.cli import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def lines(self):
        """What `--json` printed."""
        assert self.code == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]


def run_command(capsys, *arguments):
    with pytest.raises(SystemExit) as ending:
        main([str(argument) for argument in arguments])
    return Ran(ending.value.code, *capsys.readouterr())
