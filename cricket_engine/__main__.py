"""`python -m cricket_engine` is `cricket-engine`."""

from cricket_engine.cli import main

main()
