"""The players' commands, a module each. Those for the builder are in `ops`."""
