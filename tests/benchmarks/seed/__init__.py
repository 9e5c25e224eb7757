"""How right, how complete and how fast the static seed is."""
