"""The jobs that the command line and the browser both offer."""
