"""The one family of exceptions that a user can mend. Anything else is a bug."""


class UserError(ValueError):
    """Its message is one sentence that names the cause and the mend."""
