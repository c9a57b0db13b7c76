"""`python -m releases` installs every release, and prints where its `tablee` command is."""

import sys

from releases import RELEASES, ReleaseError, install

try:
    for release in RELEASES:
        print(f"{release}: {install(release).tablee}")
except ReleaseError as error:
    sys.exit(str(error))
