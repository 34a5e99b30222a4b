#!/bin/sh
# `speed-cabinet install`, straight from a clone: sudo ./install.sh [--dry-run]
set -eu

if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    echo "Speed Cabinet needs Python 3.11 or newer: Raspberry Pi OS Bookworm or Trixie." >&2
    exit 2
fi

# The installer needs only the standard library. -B leaves no file of root's in the clone.
exec python3 -I -B -c '
import pathlib, sys
clone = pathlib.Path(sys.argv[1]).resolve().parent
sys.path[:0] = [str(clone / "cabinet"), str(clone / "engine")]
sys.argv[:2] = ["speed-cabinet", "install"]
from speed_cabinet.cli import main
sys.exit(main())
' "$0" "$@"
