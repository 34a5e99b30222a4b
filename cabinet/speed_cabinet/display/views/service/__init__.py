"""The views of the service menu."""
