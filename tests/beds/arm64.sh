#!/bin/bash
# The installer, every scenario and the kiosk on emulated arm64: Bookworm (Python 3.11) and
# Trixie (3.13). SUITES chooses one.
# shellcheck source=tests/beds/bed.sh
. "$(dirname "$0")/bed.sh"
needs qemu-aarch64-static:qemu-user-static

if [ "$(uname -m)" != aarch64 ] && [ ! -e /proc/sys/fs/binfmt_misc/qemu-aarch64 ]; then
    mount -t binfmt_misc binfmt_misc /proc/sys/fs/binfmt_misc
    [ -e /proc/sys/fs/binfmt_misc/qemu-aarch64 ] ||
        cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
fi

export QEMU_CPU=cortex-a72 # a Pi 4's, and several times quicker to emulate than the default
for suite in ${SUITES:-bookworm trixie}; do
    cached "$suite-arm64" "$suite" arm64 "$(game_packages "$suite")"
    fresh "$suite-arm64"
    inside root ./install.sh
    inside operator '. tests/beds/arm64-checks.sh'
    discard
done
