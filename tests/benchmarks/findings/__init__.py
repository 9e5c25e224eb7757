"""Whether findings and states can be had again."""
