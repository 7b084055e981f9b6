"""Sheets composed as blocks, and the Jinja2 templates and writers that lay blocks out."""
