#!/bin/bash
# A real boot in QEMU, with KMSDRM, a keyboard, a sound card and a USB serial port.
# Screenshots are left in $BEDS.
# shellcheck source=tests/beds/bed.sh
. "$(dirname "$0")/bed.sh"
needs qemu-system-x86_64:qemu-system-x86 mke2fs:e2fsprogs python3:python3

cached bookworm-boot bookworm amd64 dbus libpam-systemd systemd-sysv udev linux-image-amd64 \
    "$(game_packages bookworm)"
fresh bookworm-boot
inside root ./install.sh
printf '[lights]\nport = "/dev/ttyUSB0"\n' >"$ROOT/var/lib/speed-cabinet/config.toml"
# An emulated CPU that also does the GPU's work can take many seconds over one frame.
patience=$ROOT/etc/systemd/system/speed-cabinet.service.d/emulated.conf
printf '[Service]\nWatchdogSec=120\nTimeoutStopSec=120\n' | install -D -m 644 /dev/stdin "$patience"
rm -f "$BEDS/disk.img"
mke2fs -q -t ext4 -d "$ROOT" "$BEDS/disk.img" 3G
python3 -B "$BED/boot_checks.py" "$BEDS" "$ROOT"/boot/vmlinuz-* "$ROOT"/boot/initrd.img-*
rm "$BEDS/disk.img"
discard
