"""Keeps a device open, and plays notes on it without ever overloading it.

One thread does all of it. Even starting a note takes the mixer's lock, which a stalled device can
hold, so the frame loop only queues notes.
"""

import logging
import threading
from array import array
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

from speed_cabinet.sound.device import CHANNELS, Device, DeviceError
from speed_cabinet.sound.listener import Note
from speed_cabinet.sound.synth import render
from speed_cabinet.sound.voices import VOICES

CEILING = 0.94  # of full scale; the rest is for the device's rounding of each gain
FAINTEST = 0.1  # a note with less room than this share of its level is dropped
LAUNCH_WAIT_S = 0.2
RETRY_S = 3.0
REST_S = 0.0001
LOOK_EVERY_S = 1.0  # for a device that has gone
MOST_WAITING = 8  # frames' worth of notes

log = logging.getLogger(__name__)


class Speaker:
    def __init__(self, device: Device) -> None:
        self.problem: str | None = None
        self._device = device
        self._samples: dict[str, bytes] = {}
        self._playing: dict[int, Note] = {}  # by channel, scaled to their peaks
        self._is_open = False
        self._waiting: SimpleQueue[Sequence[Note]] = SimpleQueue()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="sound", daemon=True)
        self._thread.start()

    def play(self, notes: Sequence[Note]) -> None:
        if notes and self._is_open and self._waiting.qsize() < MOST_WAITING:
            self._waiting.put(notes)

    def close(self, timeout_s: float) -> None:
        self._closing.set()
        self._waiting.put(())
        self._thread.join(timeout_s)

    def _run(self) -> None:
        wait_s = LAUNCH_WAIT_S
        while not self._closing.wait(wait_s):
            wait_s = RETRY_S
            try:
                self._device.open()
            except DeviceError as error:
                self._report(f"No sound: {error}.")
                continue
            self._report(None)
            self._is_open = True
            self._render_voices()
            while not self._closing.is_set() and self._device.is_connected():
                self._serve(LOOK_EVERY_S)
            self._is_open = False
            if not self._closing.is_set():
                self._report("No sound: the device has gone.")
            self._device.close()

    def _render_voices(self) -> None:
        for name, voice in VOICES.items():
            if name not in self._samples and not self._closing.is_set():
                mono = render(voice, rest=lambda: self._serve(REST_S))
                stereo = array("h", bytes(4 * len(mono)))
                stereo[0::2] = stereo[1::2] = mono
                self._samples[name] = stereo.tobytes()

    def _serve(self, wait_s: float) -> None:
        with suppress(Empty):
            notes = self._waiting.get(timeout=wait_s)
            if ready := [note for note in notes if note.voice in self._samples]:
                self._start(ready)

    def _start(self, notes: Sequence[Note]) -> None:
        """Turn new notes down until the peaks of all that is playing fit, even if they coincide."""
        playing = {ch: note for ch, note in self._playing.items() if self._device.is_playing(ch)}
        peaks = [note.scaled(VOICES[note.voice].peak) for note in notes]
        (left, right), (new_left, new_right) = _sum(list(playing.values())), _sum(peaks)
        gain = min(1.0, (CEILING - left) / new_left, (CEILING - right) / new_right)
        if gain >= FAINTEST:
            free = [channel for channel in range(CHANNELS) if channel not in playing]
            for channel, note, peak in zip(free, notes, peaks, strict=False):
                self._device.play(channel, self._samples[note.voice], *note.scaled(gain)[1:])
                playing[channel] = peak.scaled(gain)
        self._playing = playing

    def _report(self, problem: str | None) -> None:
        if problem and not self.problem:
            log.warning("%s Play goes on without it.", problem)
        elif self.problem and not problem:
            log.info("Sound is back")
        self.problem = problem


def _sum(notes: Sequence[Note]) -> tuple[float, float]:
    return sum(note.left for note in notes), sum(note.right for note in notes)
