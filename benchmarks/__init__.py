"""Wordscope against its peers, measured side by side. `make bench` runs them all.

Each module has a `rows()` that yields one Row for each target.
"""
