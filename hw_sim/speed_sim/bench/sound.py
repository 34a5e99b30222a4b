"""What it costs to synthesise every sound, and the longest that doing so holds other threads up."""

import time
from itertools import pairwise

from speed_cabinet.sound.synth import RATE_HZ, render
from speed_cabinet.sound.voices import VOICES


def measure() -> dict[str, object]:
    rests_ms = [1000 * time.thread_time()]
    frames = sum(
        len(render(voice, rest=lambda: rests_ms.append(1000 * time.thread_time())))
        for voice in VOICES.values()
    )
    slices_ms = sorted(after - before for before, after in pairwise(rests_ms))
    return {
        "voices": len(VOICES),
        "sound_s": round(frames / RATE_HZ, 1),
        "samples_mib": round(4 * frames / 2**20, 1),
        "render_cpu_ms": round(sum(slices_ms)),
        "between_rests_cpu_ms": {
            "p99": round(slices_ms[len(slices_ms) * 99 // 100], 2),
            "max": round(slices_ms[-1], 2),
        },
    }
