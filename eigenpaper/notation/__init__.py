"""Formulas and documents, written once and free of any format."""
