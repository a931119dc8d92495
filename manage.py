#!/usr/bin/env python
"""Django's management commands; the same as `eights manage`."""

import sys

from config.cli import main

if __name__ == "__main__":
    sys.exit(main(["manage", *sys.argv[1:]]))
