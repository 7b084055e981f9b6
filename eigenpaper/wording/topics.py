"""What a topic is called."""

from eigenpaper.wording.words import Words


def topic_name(topic: str, words: Words) -> str:
    """A topic of the teacher's own has no name but its id."""
    try:
        return words.text(f"practice.topics.{topic}")
    except (KeyError, TypeError):
        return topic
