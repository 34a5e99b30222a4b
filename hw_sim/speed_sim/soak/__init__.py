"""Seeded play through the production loop while things go wrong, checked throughout."""
