"""Answer sheets that are filled in with type, and pictures of them."""

import io
from functools import cache

import numpy as np
import pypdfium2
from PIL import ImageDraw

from eigenpaper.classroom import marking
from eigenpaper.classroom.answer_sheets import print_answer_sheets
from eigenpaper.documents.answer_sheets.pages import AnswerSheets
from eigenpaper.documents.answer_sheets.planning import key_of_fields
from eigenpaper.gradebook.entries import Assignment, Confirmation
from eigenpaper.gradebook.picture_review import to_confirm
from eigenpaper.gradebook.plan_file import read_plan
from eigenpaper.templates import answer_sheet
from tests.school import School

SCALE = 6  # pixels to a millimetre


class SheetSchool(School):
    """With the quiz, a sheet that is all right earns 12, of which the teacher gave 2."""

    def __init__(self, folder, paper):
        super().__init__(folder, paper)
        print_answer_sheets(paper, folder, "en")
        self.plan = read_plan(folder)
        self.photos = folder.parent / "photos"
        self.photos.mkdir(exist_ok=True)

    def key(self, sheet=0):
        name = self.plan.sheets[sheet].set or "A"
        set_ = next(set_ for set_ in self.paper.sets if set_.name == name)
        return key_of_fields(set_, self.plan.layout(sheet))

    def field(self, field_id):
        return next(f for f in self.plan.layouts[0].pages[0].fields if f.id == field_id)

    def picture(self, sheet=0, changes=(), page=0):
        """The right answers, but for `changes`. None there leaves a field empty."""
        filled = {k: v for k, v in {**self.key(sheet), **dict(changes)}.items() if v is not None}
        copy = AnswerSheets(self.paper, self.plan, "en").copy(sheet, filled, trial=False)
        return _rendered(answer_sheet.write([copy], ""), page).copy()

    def strike(self, picture, field_id):
        box = self.field(field_id)
        ends = np.array([box.x, box.y + 4.5, box.x + box.width, box.y + 3.5]) * SCALE
        ImageDraw.Draw(picture).line(ends.tolist(), 0, 2)
        return picture

    def shade(self, picture, field_id, value, grey=0):
        row = self.field(field_id)
        centre = np.array(row.centres()[row.values.index(value)]) * SCALE
        ImageDraw.Draw(picture).circle(centre.tolist(), 1.6 * SCALE, grey)
        return picture

    def photograph(self, picture, name="page.png"):
        picture.save(self.photos / name)
        return self.photos / name

    def work(self):
        return marking.load(self.folder).classwork()

    def waiting(self):
        """The reading of each field that a person must see, by the field's id."""
        return {
            field.id: answer.page.reading(field).text
            for answer in to_confirm(self.work())
            for field in answer.fields
        }

    def confirm(self, corrections=()):
        """As Enter does, on a screen that has all that waits."""
        with marking.editing(self.folder) as book:
            pages = {}
            for _, _, page, fields in to_confirm(book.classwork()):
                read = {field.id: page.reading(field).text for field in fields}
                pages.setdefault(page.id, {}).update(read | dict(corrections))
            book.add(Confirmation(pages=pages))

    def assign(self, file, roll):
        with marking.editing(self.folder) as book:
            pages = book.classwork().pile.pages.values()
            page = next(page for page in pages if page.scanned.file == file)
            book.add(Assignment(row=page.id, typed=file, roll=roll))


@cache
def _rendered(pdf, page):
    with pypdfium2.PdfDocument(io.BytesIO(pdf)) as document:
        return document[page].render(scale=SCALE * 25.4 / 72, grayscale=True).to_pil().copy()
