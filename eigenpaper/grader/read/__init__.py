"""Text to a value, blind to the key."""
