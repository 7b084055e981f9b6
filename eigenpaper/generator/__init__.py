"""SymPy's side: clean problems, exact derivations, and papers drawn from the bank."""
