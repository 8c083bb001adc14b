#!/usr/bin/env python
from longroom.cli import main

if __name__ == "__main__":
    main()
