"""The one family of exceptions that a user can mend. Anything else is a bug."""

import errno


class UserError(ValueError):
    """Its message is one sentence that names the cause and the mend.

    Where the mend is an option of the command line, `in_browser` says the same without it.
    """

    def __init__(self, *args: object, in_browser: str = "") -> None:
        super().__init__(*args)
        self._in_browser = in_browser

    @property
    def in_browser(self) -> str:
        return self._in_browser or str(self)


class UnusableProblem(UserError):
    """A table or matrix that has no PCA. A students' page words its `reason` in their language."""

    def __init__(self, message: str, reason: str, **details: object) -> None:
        super().__init__(message)
        self.reason, self.details = reason, details


def file_trouble(error: OSError) -> str:
    """A sentence for a full disk, or a file that cannot be used. Any other error is a bug."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "The disk is full; free some space, and try again."
    if error.filename is None:
        raise error
    return (
        f"Cannot use {error.filename} ({error.strerror}); close it if it is open, "
        "or choose another place."
    )
