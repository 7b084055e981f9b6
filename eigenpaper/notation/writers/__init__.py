"""A writer of the formula tree for each format."""
