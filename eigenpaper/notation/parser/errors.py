"""Why a formula could not be read, and the limits that keep reading quick."""

from eigenpaper.errors import UserError

MAX_LENGTH = 12_000
MAX_DEPTH = 40
MAX_EXPONENT = 64
MAX_DEGREE = 12


class NotationError(UserError):
    """The grader words `reason` for students. The message is for whoever wrote the bank."""

    def __init__(self, reason: str, near: str = "") -> None:
        super().__init__(reason, near)
        self.reason = reason
        self.near = near[:30]

    def __str__(self) -> str:
        place = f' at "{self.near}"' if self.near else ""
        return f"A formula cannot be read{place} ({self.reason}); check its signs and brackets."
