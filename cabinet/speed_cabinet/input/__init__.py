"""The hardware abstraction layer: raw edges in, debounced presses out, in time order."""
