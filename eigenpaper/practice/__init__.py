"""A student working alone: on fresh questions, a problem of their own, or their printed sheet."""
