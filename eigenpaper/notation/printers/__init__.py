"""A printer of the formula tree for each format."""
