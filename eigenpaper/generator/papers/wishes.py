"""Which of the bank's questions a teacher wants, beyond the blueprint's pattern."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from eigenpaper.errors import UserError
from eigenpaper.question_bank.bank import Bank
from eigenpaper.question_bank.reading import suggestion
from eigenpaper.question_bank.schema import BankQuestion, Blueprint


@dataclass(frozen=True)
class Wishes:
    level: str | None = None
    topics: Collection[str] = ()
    without: Collection[str] = ()  # topics and ids
    avoid: Collection[str] = ()  # ids that are taken only where nothing else fits

    @property
    def narrows(self) -> bool:
        return bool(self.topics or self.without)

    def __str__(self) -> str:
        """Such as "on matrices, pca without dot-product"."""
        phrases = (("on", self.topics), ("without", self.without))
        return " ".join(f"{word} {', '.join(names)}" for word, names in phrases if names)

    def pool(self, bank: Bank, blueprint: Blueprint) -> list[BankQuestion]:
        """The questions that the paper may have."""
        unwanted = {name.casefold() for name in self.without}
        known = {name.casefold() for name in (*bank.topics, *bank.questions)}
        for name in sorted(unwanted - known):
            close = suggestion(name, known)
            mend = close if close.startswith("write") else "see `eigenpaper bank list`"
            raise UserError(f'The bank has no topic or question "{name}"; {mend}.')
        named = {id for slot in blueprint.slots for id in (*slot.ids, *slot.prefer)}
        return [
            entry
            for entry in bank.on(self.topics, named)
            if unwanted.isdisjoint((entry.id.casefold(), entry.topic.casefold()))
            and not (blueprint.school and entry.beyond_school and entry.id not in named)
        ]

    def unmet(self, bank: Bank, blueprint: Blueprint, ids: dict[str, str]) -> Iterator[str]:
        """What to tell the teacher of a paper with these questions, which are given by number."""
        asked_for = {*self.topics, *(topic for slot in blueprint.slots for topic in slot.topics)}
        pool = self.pool(bank, blueprint)
        set_on = {bank.entry(id).topic for id in ids.values()}
        for topic in dict.fromkeys(entry.topic for entry in bank.on(asked_for) if asked_for):
            levels = {entry.level for entry in pool if entry.topic == topic}
            if self.level and topic in set_on and self.level not in levels:
                yield (
                    f"The bank has no {self.level} questions on {topic}, "
                    "so those of the nearest level were taken."
                )
        if again := [number for number, id in ids.items() if id in self.avoid]:
            subject = "Questions {} were" if len(again) > 1 else "Question {} was"
            yield (
                f"{subject.format(', '.join(again))} set before, since nothing else in the bank "
                "fits there. Any numbers are drawn afresh."
            )
