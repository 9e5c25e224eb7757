"""Experiments that are built on `seedwalk compare`."""
