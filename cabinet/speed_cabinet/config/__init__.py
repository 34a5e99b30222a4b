"""The one config file: its schema, and reading and saving it."""
