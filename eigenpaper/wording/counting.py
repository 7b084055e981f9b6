"""Counts in the teacher's messages, which are only in English."""


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"
