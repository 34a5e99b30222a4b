"""Boots the disk that boot.sh made, and uses the cabinet through its screen and keyboard."""

import json
import re
import socket
import subprocess
import sys
import textwrap
import time
from pathlib import Path

HOME = "/var/lib/speed-cabinet"
PATIENCE_S = 600
DARK_FRAME = b"Ada\x00\x3b\x6e" + bytes(180)


class Machine:
    def __init__(self, folder, kernel, initrd):
        self.folder = folder
        self.strip = folder / "strip.bin"
        monitor, qemu_monitor = socket.socketpair()
        shell, qemu_shell = socket.socketpair()
        options = f"""
            -accel tcg -m 1024 -smp 2 -nic none -display none
            -drive file=disk.img,format=raw,if=virtio,cache=unsafe
            -vga none -device virtio-vga,xres=1280,yres=720
            -audiodev none,id=sound -device intel-hda -device hda-output,audiodev=sound
            -chardev file,id=strip,path=strip.bin
            -device qemu-xhci -device usb-serial,chardev=strip,always-plugged=on
            -chardev socket,id=monitor,fd={qemu_monitor.fileno()} -mon monitor,mode=control
            -chardev socket,id=shell,fd={qemu_shell.fileno()}
            -serial file:boot-console.log -serial chardev:shell
        """
        boot = "root=/dev/vda rw quiet console=ttyS0 systemd.debug_shell=ttyS1"
        command = ["qemu-system-x86_64", "-kernel", kernel, "-initrd", initrd, "-append", boot]
        self.qemu = subprocess.Popen(
            command + options.split(),
            cwd=folder,
            pass_fds=(qemu_monitor.fileno(), qemu_shell.fileno()),
        )
        qemu_monitor.close()
        qemu_shell.close()
        monitor.settimeout(PATIENCE_S)
        shell.settimeout(PATIENCE_S)
        self._monitor = monitor.makefile("rw")
        self._shell = shell

    def connect(self):
        self._ask_qemu("qmp_capabilities")
        self._read_until(rb"# ")
        self.run("stty -echo; export SYSTEMD_PAGER= SYSTEMD_COLORS=0 TERM=dumb")

    def _ask_qemu(self, command, **arguments):
        print(json.dumps({"execute": command, "arguments": arguments}), file=self._monitor)
        self._monitor.flush()
        while "return" not in (answer := json.loads(self._monitor.readline())):
            if "error" in answer:
                sys.exit(f"QEMU: {answer['error']['desc']}")

    def _read_until(self, pattern):
        heard = b""
        while not (found := re.search(pattern, heard, re.DOTALL)):
            heard += self._shell.recv(4096) or sys.exit("QEMU has stopped.")
        return found

    def run(self, command):
        self._shell.sendall(f"echo '<''<<'; {command}; echo '>''>>'\n".encode())
        return self._read_until(rb"<<<(.*)>>>")[1].decode().strip()

    def unit(self, name):
        return self.run(f"systemctl show --value --property={name} speed-cabinet")

    def log(self):
        return self.run("journalctl --boot --unit=speed-cabinet --output=short-monotonic")

    def doctor_passes(self):
        report, _, status = self.run("speed-cabinet doctor; echo $?").rpartition("\n")
        print(textwrap.indent(report, "      "))
        return status == "0"

    def press(self, *chords):
        for chord in chords:
            keys = [{"type": "qcode", "data": key} for key in chord.split("+")]
            self._ask_qemu("send-key", keys=keys)
            time.sleep(0.6)

    def colours(self, name):
        """Saves a screenshot, and counts its colours: a text console has only a few."""
        self._ask_qemu("screendump", filename=f"{name}.png", format="png")
        self._ask_qemu("screendump", filename="screen.ppm")
        pixels = (self.folder / "screen.ppm").read_bytes().split(b"\n", 3)[3]
        return len({pixels[at : at + 3] for at in range(0, len(pixels), 21)})


def check(description, holds, within_s=0):
    deadline_s = time.monotonic() + within_s
    while not holds():
        if time.monotonic() >= deadline_s:
            sys.exit(f"FAIL  {description}")
        time.sleep(1)
    print(f"ok    {description}", flush=True)


def use(machine):
    def shows_game(name):
        return lambda: machine.unit("SubState") == "running" and machine.colours(name) > 500

    check("power on gives the attract screen", shows_game("attract"), PATIENCE_S)
    pid = machine.unit("MainPID")
    time.sleep(3)
    machine.colours("attract")  # again, past the opening animation
    check("through KMSDRM", lambda: "opened with kmsdrm" in machine.log().lower())
    check(
        "no login prompt reads the keys",
        lambda: machine.run("systemctl is-active getty@tty1") == "inactive",
    )
    check("the sound card is open", lambda: "/snd/pcm" in machine.run(f"ls -l /proc/{pid}/fd"), 60)
    check("the strip is sent frames", lambda: b"Ada" in machine.strip.read_bytes(), 60)

    machine.press("esc", "q", "ctrl+q", "alt+f4", "ctrl+c", "ctrl+alt+delete", "esc")
    time.sleep(3)
    machine.press("ret")
    check("keys begin a game", lambda: ".jsonl" in machine.run(f"ls {HOME}/replays"), 120)
    check("and no key quits", lambda: machine.unit("MainPID") == pid)
    time.sleep(6)
    machine.press(*"12345")
    check("the table is on screen", shows_game("game"))
    check("doctor passes beside the running game", machine.doctor_passes)

    machine.run("systemctl stop speed-cabinet")
    check("SIGTERM in a game gives status 0", lambda: machine.unit("Result") == "success")
    check("and a dark strip", lambda: machine.strip.read_bytes().endswith(DARK_FRAME), 5)

    check("doctor passes with the game stopped", machine.doctor_passes)

    connector = "/sys/class/drm/card0-Virtual-1/status"
    machine.run(f"echo off >{connector}; echo 'bot = 3' >{HOME}/config.toml")
    machine.run("systemctl start --no-block speed-cabinet")
    check("with no screen, it waits", lambda: "Waiting" in machine.unit("StatusText"), 120)
    pid = machine.unit("MainPID")
    time.sleep(100)
    check("for longer than systemd's 90 s", lambda: machine.unit("MainPID") == pid)
    machine.run(f"echo on >{connector}")
    check("a late screen shows the game, on a broken config too", shows_game("broken-config"), 120)
    check("from the same process", lambda: machine.unit("MainPID") == pid)

    machine.run(f"kill -KILL {pid}")
    check("a killed game is replaced", lambda: machine.unit("MainPID") not in (pid, "0"), 60)
    check("and has the screen again", shows_game("restarted"), 120)

    machine.run("speed-cabinet uninstall")
    time.sleep(10)
    machine.press(*"hi", "ret")
    check(
        "uninstall gives back the console", lambda: "login: hi" in machine.run("cat /dev/vcs1"), 30
    )
    check("no stop needed a kill", lambda: "timed out" not in machine.log())
    check("the console is on screen", lambda: 1 < machine.colours("console") < 20)


def main(folder, kernel, initrd):
    machine = Machine(Path(folder), kernel, initrd)
    try:
        machine.connect()
        try:
            use(machine)
        finally:
            (machine.folder / "boot-journal.log").write_text(machine.log())
    finally:
        machine.qemu.kill()
        machine.qemu.wait()
        print(f"The screenshots and the journal are in {folder}")


if __name__ == "__main__":
    main(*sys.argv[1:])
