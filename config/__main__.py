"""`python -m config`, which is the `eights` command."""

import sys

from config.cli import main

sys.exit(main())
