import os
import sys
from types import ModuleType

import pytest

from speed_cabinet.config.schema import DEFAULT_PANEL
from support.fake_lgpio import PI_5
from support.fake_pi import BOOT_CONFIG, FakePi

PORT = "usb-xhci-hcd.0-1/input0"


@pytest.mark.parametrize("module", [None, ModuleType("lgpio")], ids=["missing", "empty"])
def test_without_lgpio_only_the_library_fails(pi, monkeypatch, module):
    monkeypatch.setitem(sys.modules, "lgpio", module)
    checks = pi.doctor()
    assert [name for name, check in checks.items() if check.status == "fail"] == ["gpio-library"]
    assert "sudo apt install python3-lgpio" in checks["gpio-library"].fix


def test_a_pi_with_no_pins_in_use_needs_no_lgpio(pi, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    pi.configure("[pins]\n" + "\n".join(f'{control} = "none"' for control in DEFAULT_PANEL))
    assert pi.is_healthy()


def test_a_pi_5_header_is_found_by_its_label(tmp_path, monkeypatch, capsys):
    pi = FakePi(tmp_path, monkeypatch, capsys, PI_5, {0: "gpio-brcmstb", 15: "pinctrl-rp1"})
    pi.write(BOOT_CONFIG, "enable_uart=1\n[pi4]\ndtparam=spi=on")
    pi.configure("[pins]\ncoin = 14")
    assert "gpiochip15" in pi.doctor()["gpio-chip"].detail
    assert pi.is_healthy()


def test_a_chip_that_is_closed_to_us_fails(pi):
    pi.lgpio.forbidden.add(0)
    checks = pi.doctor()
    assert (checks["gpio-chip"].status, checks["pins"].status) == ("fail", "warn")
    assert "gpio group" in checks["gpio-chip"].detail


@pytest.mark.parametrize(
    ("lines", "clash"),
    [
        ("dtparam=spi=on", "SPI takes GPIO7 (p2.right), GPIO8"),
        ("dtparam=spi", "SPI takes"),
        ("dtparam=audio=on,spi=on  # for a display", "SPI takes"),
        ("dtoverlay=spi0-0cs", "SPI takes GPIO9"),
        ("dtparam=i2s=on", "I2S takes GPIO20 (service), GPIO21 (coin)"),
        ("dtoverlay=hifiberry-dac", "I2S takes"),
        ("dtoverlay=w1-gpio", "1-wire takes GPIO4 (p1.start)"),
        ("dtoverlay=w1-gpio,gpiopin=26", "1-wire takes GPIO26 (p2.slap)"),
        ("[pi5]\n[pi4]\r\ndtparam=spi=on", "SPI takes"),
        ("[none]\n[all]\ndtparam=spi=on", "SPI takes"),
    ],
)
def test_an_interface_on_our_pins_fails_with_the_line_to_remove(pi, lines, clash):
    pi.write(BOOT_CONFIG, lines)
    check = pi.only("pins")
    assert clash in check.detail
    assert f'"{lines.splitlines()[-1].partition("  #")[0]}" in {pi.root / BOOT_CONFIG}' in check.fix


@pytest.mark.parametrize(
    "lines",
    [
        "dtparam=spi=on\ndtparam=spi=off",
        "[pi5]\ndtparam=spi=on",
        "[cm4]\ndtparam=spi=on",
        "[none]\ndtparam=spi=on",
        "dtoverlay=w1-gpio,gpiopin=18",
        "dtparam=i2c_arm=on\nenable_uart=1",
        "include config.txt\ninclude absent.txt\n[\n=\ndtparam=",
    ],
)
def test_an_interface_that_is_off_or_elsewhere_is_no_clash(pi, lines):
    pi.write(BOOT_CONFIG, lines)
    assert pi.is_healthy()


def test_included_files_and_moved_pins_count(pi):
    pi.write(BOOT_CONFIG, "enable_uart=1\ninclude extra.txt")
    pi.write("boot/firmware/extra.txt", "dtparam=i2c_arm=on")
    pi.configure("[pins]\np1.slap = 3\np2.slap = 14")
    check = pi.only("pins")
    assert check.detail == "The serial port takes GPIO14 (p2.slap). I2C takes GPIO3 (p1.slap)."
    assert "extra.txt" in check.fix


def test_pins_held_through_lgpio_fail_unless_the_game_is_running(pi):
    pi.holders = {switch.pin: "lg" for switch in DEFAULT_PANEL.values()}
    assert 'GPIO17 (p1.card1) by "lg"' in pi.only("pins").detail
    pi.install()
    assert pi.is_healthy()
    pi.holders[4] = "onewire@4"
    assert pi.only("pins").detail == 'In use: GPIO4 (p1.start) by "onewire@4".'
    del pi.holders[4]
    assert "restart speed-cabinet" in pi.only("pins", "warn").fix


def test_a_configured_encoder_must_be_in_its_socket_and_readable(pi, monkeypatch):
    monkeypatch.setitem(sys.modules, "evdev", ModuleType("evdev"))
    pi.configure(f'[usb]\np1.card1 = "{PORT} key 288"')
    pi.plug_encoder(3, "usb-xhci-hcd.0-2/input0")
    assert pi.only("encoders").detail == (
        f"Nothing is plugged in at {PORT}. Other input devices are at usb-xhci-hcd.0-2/input0."
    )
    pi.plug_encoder(4, PORT)
    assert pi.is_healthy()
    access = os.access
    monkeypatch.setattr(
        os, "access", lambda path, mode: path.name != "event4" and access(path, mode)
    )
    assert "usermod -aG input" in pi.only("encoders").fix
    monkeypatch.setitem(sys.modules, "evdev", None)
    assert "python3-evdev" in pi.only("encoders").fix
