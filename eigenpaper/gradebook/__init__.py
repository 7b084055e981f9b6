"""Submissions, verdicts and the teacher's marks, and the totals that follow from them."""
