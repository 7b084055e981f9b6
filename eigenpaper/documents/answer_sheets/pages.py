"""Answer sheets as they are printed: the plan, with words, an example, and whose each sheet is."""

from collections.abc import Iterator, Mapping
from functools import cache

from eigenpaper.documents import frame
from eigenpaper.documents.answer_sheets.example import example
from eigenpaper.documents.answer_sheets.planning import LEFT, key_of_fields
from eigenpaper.documents.bilingual import STROKE
from eigenpaper.notation.build import halves
from eigenpaper.paper import Paper
from eigenpaper.sheet_plan import (
    BUBBLE_PITCH,
    MARK,
    ROLL_DIGITS,
    SET,
    Page,
    PageCode,
    SheetPlan,
    SignStyle,
)
from eigenpaper.templates.answer_sheet import Caption, Layer, PrintedPage
from eigenpaper.wording.words import Words, codes

Copy = list[PrintedPage]  # the pages that one student gets


class AnswerSheets:
    def __init__(self, paper: Paper, plan: SheetPlan, lang: str) -> None:
        self.paper, self.plan = paper, plan
        self._languages = [Words(code) for code in codes(lang)]
        self._names = {student.roll: student.name for student in paper.students}
        self._layer = cache(self._draw)
        titles = (frame.title(paper, words) for words in self._languages)
        self.title = STROKE.join(dict.fromkeys(titles))

    def blank(self) -> list[Copy]:
        return [self.copy(number, {}, trial=False) for number in range(len(self.plan.sheets))]

    def key(self) -> list[Copy]:
        """Without a roster there is a copy for each set, with the rolls 1, 2, 3 and so on."""
        copies: list[Copy] = []
        sets = {set_.name: set_ for set_ in self.paper.sets}
        for number, sheet in enumerate(self.plan.sheets):
            for name in [sheet.set] if sheet.set else sets:
                filled = key_of_fields(sets[name], self.plan.layout(number))
                roll = f"{(len(copies) + 1) % 1000:03}"
                filled |= {SET: name, **dict(zip(ROLL_DIGITS, roll, strict=True))}
                copies.append(self.copy(number, filled, trial=True))
        return copies

    def copy(self, number: int, filled: Mapping[str, str], trial: bool) -> Copy:
        """One sheet of the plan. `filled` has a text for some fields, by their ids."""
        copy = []
        for place, page in enumerate(self.plan.layout(number).pages):
            code = PageCode(self.plan.stamp, number, place, trial)
            layers = [
                self._layer(page),
                Layer(captions=tuple(self._header(code))),
                _filled_in(page, filled),
            ]
            for sign in page.signs:
                if sign.style is SignStyle.EXAMPLE:
                    shown = example(sign)
                    layers += [self._layer(shown.page), _filled_in(shown.page, shown.filled)]
                    layers.append(Layer(strikes=shown.strikes))
            copy.append(PrintedPage(code.text(), layers))
        return copy

    def _header(self, code: PageCode) -> Iterator[Caption]:
        sheet, pages = self.plan.sheets[code.sheet], len(self.plan.layout(code.sheet).pages)
        heading = self._say("answer_sheet.key" if code.trial else "answer_sheet.title")
        page = self._say("sheets.page", page=code.page + 1, pages=pages)
        name = self._names.get(sheet.roll) or "_" * 44
        roll = sheet.roll or "_" * 10
        yield Caption(heading, LEFT, 7, 80, 8, size=15, bold=True)
        if sheet.set:
            yield Caption(self._say("sheets.set", name=sheet.set), 113, 7, 58, 8, 15, bold=True)
        yield Caption(self.title, LEFT, 17.5, 154, 5.5, size=11)
        yield Caption(f"{self._say('sheets.name')}: {name}", LEFT, 23.5, 114, 7, size=12)
        yield Caption(f"{self._say('sheets.roll')}: {roll}", 135, 23.5, 57, 7, size=12)
        yield Caption(page, 38, 282, 60, 8, size=10)
        yield Caption(self._say("answer_sheet.keep_clear"), 112, 282, 80, 8, size=8)

    def _draw(self, page: Page) -> Layer:
        return Layer(
            lines=(*page.lines, *(line for box in page.all_boxes for line in box.lines())),
            rings=tuple(centre for row in page.bubbles for centre in row.centres()),
            captions=tuple(self._captions(page)),
        )

    def _captions(self, page: Page) -> Iterator[Caption]:
        for sign in page.signs:
            room = sign.x, sign.y, sign.width, sign.height
            if sign.style is SignStyle.LABEL:
                yield Caption(sign.text, *room, size=10, bold=True)
            elif sign.style is SignStyle.SYMBOL:
                yield Caption(sign.text, *room, size=13, align="center")
            elif sign.style is SignStyle.PHRASE:
                yield Caption(self._say(f"answer_sheet.{sign.text}"), *room, size=9)
        for box in page.boxes:
            if box.number:
                corner = box.x + box.width - 6, box.y - 3.1
                yield Caption(str(box.number), *corner, 6, 3, size=7.5, align="right")
        for row in page.bubbles:
            for value, (x, _) in zip(row.values, row.centres(), strict=True):
                text = halves(float(value)) if row.name == MARK else value
                corner = x - BUBBLE_PITCH / 2, row.y - 3.2
                yield Caption(text, *corner, BUBBLE_PITCH, 2.8, size=8, align="center")

    def _say(self, key: str, **values: str | int) -> str:
        return STROKE.join(dict.fromkeys(words.text(key, **values) for words in self._languages))


def _filled_in(page: Page, filled: Mapping[str, str]) -> Layer:
    return Layer(
        numbers=tuple((box, filled[box.id]) for box in page.all_boxes if filled.get(box.id)),
        discs=tuple(
            row.centres()[row.values.index(filled[row.id])]
            for row in page.bubbles
            if row.id in filled
        ),
    )
