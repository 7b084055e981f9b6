"""NumPy's side: read an answer, compare it, mark a script."""
