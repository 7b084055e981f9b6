"""A value to a verdict."""
