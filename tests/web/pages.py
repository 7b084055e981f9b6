"""Reading a page as a student's browser would."""

import re
from html import unescape

from eigenpaper.practice.course import Course
from eigenpaper.question_bank import load_bank

# The seed is looked for, so that these tests keep their question when the bank grows.
_FIRSTS = ((seed, Course(seed, ("pca",)).question(load_bank(), 1)) for seed in range(100))
_SEED, PRACTICE_QUESTION = next((s, q) for s, q in _FIRSTS if q.id == "table-to-component")
PRACTICE = f"/practice?topic=pca&level=easy&seed={_SEED}"
MARKUP = '"><script>alert(1)</script><b>x</b>'


def bare(markup):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", str(markup))).split())


def words(response):
    return bare(response.text)


def fields(response):
    found = re.findall(r'<input[^>]* name="([^"]*)" value="([^"]*)"', response.text)
    return {unescape(name): unescape(value) for name, value in found}


def press(client, page, button, label, answer=None):
    carried = {
        name: text for name, text in fields(page).items() if name in ("progress", "id", "retry")
    }
    form = {**carried, button: label}
    if answer is not None:
        form[f"answer {label}"] = answer
    return client.post(page.request.full_path, data=form)
