"""Reading a page as a student's browser would."""

import re
from html import unescape

PRACTICE = "/practice?topic=pca&level=easy&seed=2"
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
