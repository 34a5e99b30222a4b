"""What a strip would draw and how often it flashes, worked out from the bytes that it gets."""


def current_ma(frame):
    return len(frame) // 3 + 55 * sum(frame) / 765


def luminance(frame):
    """The mean of RGB bytes, where 1 is full white."""
    light = 0.2126 * sum(frame[0::3]) + 0.7152 * sum(frame[1::3]) + 0.0722 * sum(frame[2::3])
    return light / (85 * len(frame))


def most_flashes_a_second(timed_levels, step):
    """A flash is a pair of opposite changes of at least `step`. Times are in nanoseconds."""
    changes, direction = [], 0
    low = high = timed_levels[0][1]
    for at, level in timed_levels:
        low, high = min(low, level), max(high, level)
        if direction <= 0 and level - low >= step:
            direction, high = 1, level
            changes.append(at)
        elif direction >= 0 and high - level >= step:
            direction, low = -1, level
            changes.append(at)
    counts = (sum(start <= at < start + 10**9 for at in changes) for start in changes)
    return max(counts, default=0) / 2
