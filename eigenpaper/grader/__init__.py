"""NumPy's side: read an answer, compare it, mark a script."""

from eigenpaper.grader.marking import check, echo, mark_question, opposite_components
from eigenpaper.grader.verdict import Echo, Status, Verdict

__all__ = ["Echo", "Status", "Verdict", "check", "echo", "mark_question", "opposite_components"]
