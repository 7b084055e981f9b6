import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from eigenpaper.classroom import collecting, marking
from eigenpaper.cli import main
from eigenpaper.errors import UserError
from eigenpaper.gradebook import store
from eigenpaper.paper import key_of
from eigenpaper.web import throttle
from eigenpaper.web.app import create_app
from eigenpaper.web.site import Site
from tests.school import School, quiz
from tests.web.pages import MARKUP, PRACTICE, fields, words

ONLINE = "/teacher/papers/quiz/online"


class Server:
    def __init__(self, place):
        self.place = place
        self.restart()

    def restart(self):
        self.site = Site(self.place)
        self.app = create_app(self.site)
        self.app.testing = True
        self.teacher = self.app.test_client()

    def press(self, action, roll=""):
        assert self.teacher.post(ONLINE, data={"action": action, "roll": roll}).status_code == 303

    def code(self, roll):
        seats = self.site.desks.of(self.place / "quiz").collected.collection.seats
        return next(seat.code for seat in seats if seat.roll == roll)


class Phone:
    """It keeps its cookie when the server restarts."""

    def __init__(self, server, roll):
        self.server, browser = server, server.app.test_client()
        browser.post("/paper/open", data={"code": server.code(roll)})
        self.ticket = browser.get_cookie("eigenpaper-ticket", path="/paper").value
        self.whose = fields(self.get()).get("whose")

    def get(self, path="/paper"):
        return self._browser().get(path)

    def post(self, path, form):
        return self._browser().post(path, data={"whose": self.whose, **form})

    def _browser(self):
        browser = self.server.app.test_client()
        browser.set_cookie("eigenpaper-ticket", self.ticket, path="/paper")
        return browser

    def save(self, answers, **form):
        typed = {f"answer {label}": text for label, text in answers.items()}
        return self.post("/paper/save", typed | form)

    def may_type(self):
        return self.save({}).json["open"]


@pytest.fixture
def server(school, tmp_path):
    server = Server(tmp_path)
    server.press("start")
    return server


def answers_of(school, roll):
    result = marking.load(school.folder).classwork().result_of(roll)
    return result.script.answered if result else None


def test_what_is_typed_is_marked_like_any_other_answer(server, school):
    Phone(server, "01").save(school.row("01"))
    Phone(server, "02").save(school.row("02", changes={"Q1": ""}))
    assert school.mark() == {"01": 10, "02": 9}
    assert "New totals. 01 Asha Rao: 10; 02 बाला: 9." in school.run.messages
    assert school.found["absent"] == ["03", "10"]
    assert school.found["duplicates"] == []


def test_the_later_answer_counts_whether_typed_or_uploaded(server, school):
    phone = Phone(server, "01")
    phone.save({"Q2(b)": "1, 2", "Q3A": "3, 4"})
    school.mark([{"Roll": "01", "Q2(b)": "5, 6", "Q3A": "7, 8"}])
    phone.save({"Q3A": "9, 10"})
    assert answers_of(school, "01") == {"Q2(b)": "5, 6", "Q3A": "9, 10"}


def test_an_answer_can_be_cleared(server, school):
    phone = Phone(server, "01")
    phone.save({"Q1": "(A)", "Q3A": "3, 4"})
    assert phone.save({"Q1": ""}).json["taken"] == ["Q1"]
    assert answers_of(school, "01") == {"Q3A": "3, 4"}


def test_a_save_takes_no_lock_and_judges_nothing(server, school, monkeypatch):
    monkeypatch.setattr(store, "LONGEST_WAIT", 0.1)
    phone = Phone(server, "01")
    (school.folder / "teacher" / "paper.json").rename(school.folder / "away.json")
    with store.locked(school.folder):
        assert phone.save({"Q3A": "3, 4"}).json["taken"] == ["Q3A"]
    assert store.read_verdicts(school.folder, "") == {}


def test_saves_that_wait_together_are_written_together(server, school, monkeypatch):
    desk, write, sizes = server.site.desks.of(school.folder), store.write, []
    seats = desk.collected.collection.seats

    def slow_write(folder, entries, verdicts):
        sizes.append(len(entries))
        while sum(sizes) + len(desk._waiting) < len(seats):
            time.sleep(0.001)
        write(folder, entries, verdicts)

    monkeypatch.setattr(store, "write", slow_write)
    with ThreadPoolExecutor(len(seats)) as pool:
        replies = list(pool.map(lambda seat: desk.save(seat, {"Q4": seat.name}), seats))
    assert replies == [("open", {"Q4": seat.name}) for seat in seats]
    assert len(sizes) <= 2
    assert [answers_of(school, seat.roll) for seat in seats] == [saved for _, saved in replies]


def test_a_failed_write_is_never_shown_as_saved(server, monkeypatch):
    def full_disk(*_):
        raise UserError("The disk is full.")

    phone = Phone(server, "01")
    with monkeypatch.context() as patch:
        patch.setattr(store, "write", full_disk)
        assert phone.save({"Q3A": "3, 4"}).status_code == 400
    assert phone.save({}).json["saved"] == {}


def test_right_and_wrong_answers_get_the_same_page_until_the_release(server, school):
    def shown(answer):
        reply = phone.save({"Q3A": answer})
        pages = [reply.text, words(phone.get()), words(phone.get("/paper/hand-in"))]
        return [re.sub(r"\d+", "9", page) for page in pages]

    phone = Phone(server, "01")
    assert shown(school.row("01")["Q3A"]) == shown("13, 12")
    assert "Read as: 13, 12" in words(phone.get())
    server.press("close")
    assert "Marks" not in words(phone.get())


def test_an_unreadable_answer_is_pointed_out_before_handing_in(server):
    phone = Phone(server, "01")
    read_as, problem = phone.save({"Q2(b)": "(3,, "}).json["readings"]["Q2(b)"]
    assert problem
    assert not read_as
    page = words(phone.get("/paper/hand-in"))
    assert "look at them again: Q2(b)" in page
    assert "Not answered: Q1, Q2(a), Q2(c), Q2(d), Q3A, Q4" in page


def test_each_student_sees_only_their_own_marks(server, school):
    asha, dev = Phone(server, "01"), Phone(server, "10")
    asha.save(school.row("01"))
    dev.save({"Q4": "secret words"})
    server.press("release")
    assert store.read_verdicts(school.folder, "")
    assert "Marks: 10 out of 12" in words(asha.get())
    assert not re.search("Dev|secret words", asha.get("/paper?roll=10").text)
    school.give("10", "Q4", "2")
    assert "Marks: 2 out of 12" in words(dev.get())
    assert "no marks to show" in words(Phone(server, "02").get())


def test_nobody_reaches_anothers_work(server, school):
    asha, dev = Phone(server, "01"), Phone(server, "10")
    dev.save({"Q4": "secret words"})
    assert "secret words" not in asha.save({"Q4": "mine"}, roll="10").text
    # Dev's page, still open at a computer where Asha has since typed her code.
    assert asha.save({"Q4": "other"}, whose=dev.whose).status_code == 403
    for guess in ("", "10", server.code("10"), dev.whose):
        asha.ticket = guess
        assert "secret words" not in asha.get().text
        assert asha.save({"Q4": "other"}, whose=dev.whose).status_code == 403
    assert answers_of(school, "01") == {"Q4": "mine"}
    assert answers_of(school, "10") == {"Q4": "secret words"}
    assert dev.get().headers["Cache-Control"] == "no-store"


def test_wrong_codes_are_slowed_down_without_stopping_anyone_who_is_in(server, monkeypatch):
    def attempt(code):
        return server.app.test_client().post("/paper/open", data={"code": code}).status_code

    phone, right = Phone(server, "01"), server.code("02")
    assert [attempt("BBBB-BBBB") for _ in range(4)] == [404] * 4
    assert attempt(f" {right.lower().replace('-', ' ')} ") == 303
    assert [attempt("BBBB-BBBB"), attempt("BBBB-BBBB"), attempt(right)] == [404, 429, 429]
    assert phone.save({"Q1": "(A)"}).json["taken"] == ["Q1"]
    monkeypatch.setattr(throttle, "SECONDS", 0)
    assert attempt(right) == 303


def test_closing_and_reopening_survive_a_restart(server, school):
    phones = {roll: Phone(server, roll) for roll in ("01", "02", "03")}

    def who_may_type():
        server.restart()
        return [roll for roll, phone in phones.items() if phone.may_type()]

    phones["01"].post("/paper/hand-in", {})
    server.press("close", "02")
    assert who_may_type() == ["03"]
    assert phones["01"].save({"Q1": "(A)"}).json["taken"] == []
    server.press("close")
    server.press("start")  # as `serve --collect` does each time
    assert who_may_type() == []
    assert "1 handed in" in words(server.teacher.get(ONLINE))
    server.press("release")
    server.press("open", "02")
    assert who_may_type() == ["02"]
    assert ["Your marks" in p.get().text for p in phones.values()] == [True, False, True]
    server.press("open")
    assert who_may_type() == ["01", "02", "03"]


def test_an_old_page_does_not_undo_newer_work(server, school):
    laptop, phone = Phone(server, "01"), Phone(server, "01")
    laptop.save({"Q3A": "1, 2"})
    old_page = {k: v for k, v in fields(laptop.get()).items() if not k.endswith("Q1")}
    phone.save({"Q3A": "3, 4"}, page="phone", turn=2)
    assert phone.save({"Q3A": "3"}, page="phone", turn=1).status_code == 409
    laptop.post("/paper", old_page | {"answer Q2(b)": "5, 6"})
    assert answers_of(school, "01") == {"Q2(b)": "5, 6", "Q3A": "3, 4"}


def test_a_form_sent_after_the_close_says_what_was_not_saved(server, school):
    phone = Phone(server, "01")
    server.press("close")
    page = phone.post("/paper", {"answer Q3A": "3, 4"})
    assert "These changes were not saved: Q3A 3, 4" in words(page)
    assert answers_of(school, "01") is None


def test_help_is_closed_while_collecting_even_after_a_restart(server, school):
    def statuses():
        server.restart()
        server.site.share(school.folder, solutions=True)
        paths = ("/lesson/example", PRACTICE, "/own", "/sheet/A/1")
        return [server.teacher.get(path).status_code for path in paths]

    assert statuses() == [403, 403, 403, 403]
    server.press("close")
    assert statuses() == [200, 200, 200, 403]
    server.press("release")
    assert statuses() == [200, 200, 200, 200]


def test_the_solver_is_off_on_the_network_until_the_teacher_turns_it_on(client, site):
    site.lan = True
    assert client.get("/own?view=working&rows=1+2;3+5;4+4").status_code == 403
    assert 'href="/own"' not in client.get("/").text
    client.post("/teacher/solver", data={"solver": "on"})
    assert client.get("/own").status_code == 200


@pytest.mark.parametrize(
    ("address", "form"),
    [(ONLINE, {"action": "start"}), ("/teacher/papers/quiz/share", {"share": "check"})],
)
def test_no_link_leads_to_the_teacher_while_a_paper_is_open(client, school, address, form):
    assert "/teacher" in client.get("/").text
    client.post(address, data=form)
    assert not any("/teacher" in client.get(path).text for path in ("/", "/paper", "/own", "/x"))


def test_a_collection_is_one_line_of_the_history_and_can_be_undone(server, school):
    phone, code = Phone(server, "01"), server.code("01")
    for number in range(20):
        phone.save({"Q3A": f"{number}, 1"})
    assert server.teacher.get("/teacher/papers/quiz/responses").text.count('id="entry-') == 1
    with pytest.raises(UserError, match="can still type"):
        school.mark(undo=marking.LAST)
    server.press("close")
    assert school.mark(undo=marking.LAST) == {}
    assert "Open my paper" in phone.get().text
    server.press("start")
    assert server.code("01") == code
    assert Phone(server, "01").save({}).json["saved"] == {}


def test_the_teachers_pages_work_before_anyone_has_typed(server):
    for page in ("", "/online", "/online/class", "/export", "/responses", "/review", "/report"):
        assert server.teacher.get(f"/teacher/papers/quiz{page}").status_code == 200
    assert server.teacher.get(f"{ONLINE}/codes.pdf").data.startswith(b"%PDF")
    assert "Collecting answers" in server.teacher.get("/teacher/").text


def test_answers_never_go_to_a_backup_of_the_folder(server, school, tmp_path):
    shutil.copytree(school.folder, tmp_path / "a backup")
    server.restart()
    Phone(server, "01").save({"Q1": "(A)"})
    assert answers_of(school, "01") == {"Q1": "(A)"}
    server.press("close")
    server.restart()
    assert server.teacher.get(PRACTICE).status_code == 200


def test_a_paper_with_no_roster_has_numbered_seats(tmp_path):
    school = School(tmp_path / "quiz", quiz((), 2))
    server = Server(tmp_path)
    server.press("start")
    Phone(server, "4").save({"Name": MARKUP, **key_of(school.paper.sets[1]), "Q4": ""})
    assert school.mark() == {"4": 10}
    assert (school.students["4"]["name"], school.students["4"]["set"]) == (MARKUP, "B")
    assert "<script>alert" not in server.teacher.get(ONLINE).text + Phone(server, "4").get().text


def test_too_much_text_is_refused(server, monkeypatch):
    phone = Phone(server, "01")
    assert phone.save({"Q3A": "1" * 1001}).status_code == 413
    monkeypatch.setattr(collecting, "MOST_STORED", 100)
    assert [phone.save({"Q4": text * 100}).json["taken"] for text in "ab"] == [["Q4"], []]


def test_a_code_that_is_printed_on_a_paper_opens_it(school, tmp_path):
    CliRunner().invoke(main, ["print", str(school.folder), "--codes", "--format=txt"])
    server = Server(tmp_path)
    server.press("start")
    printed = (tmp_path / "quiz/students/roll-01-Asha-Rao.txt").read_text(encoding="utf-8")
    assert server.code("01") in printed
    assert server.code("02") not in printed
