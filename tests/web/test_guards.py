import mimetypes

import pytest

from eigenpaper.web.app import create_app

PHONE = {"base_url": "http://192.168.1.5:8000", "environ_base": {"REMOTE_ADDR": "192.168.1.9"}}


@pytest.fixture
def teacher_requests(app, school):
    school.mark([school.row("01")])
    values = {"name": "quiz", "part": "teacher", "file": "paper.json", "page_id": "0"}
    found = [
        (method, rule.build({name: values[name] for name in rule.arguments})[1])
        for rule in app.url_map.iter_rules()
        if rule.endpoint.partition(".")[0]
        not in ("students", "lesson", "handing_in", "static", "font", "blocks_css")
        for method in rule.methods & {"GET", "POST"}
    ]
    assert len(found) > 10
    return found


@pytest.mark.parametrize(
    "sender",
    [
        PHONE,
        {**PHONE, "base_url": "http://localhost:8000"},
        {**PHONE, "headers": {"X-Forwarded-For": "127.0.0.1"}},
        {"base_url": "http://rebound.example:8000"},
        {"base_url": "http://localhost.example"},
        {"headers": {"Origin": "http://other.example"}},
        {"headers": {"Origin": "http://localhost:3000"}},
        {"headers": {"Origin": "null"}},
        {"headers": {"Sec-Fetch-Site": "cross-site"}},
        {"headers": {"Sec-Fetch-Site": "same-site"}},
    ],
)
def test_only_the_teachers_own_pages_reach_the_teachers(client, site, teacher_requests, sender):
    site.lan = True
    for method, address in teacher_requests:
        assert client.open(address, method=method, **sender).status_code == 403


def test_phones_get_the_students_pages_only_when_invited(client, site):
    assert client.get("/", **PHONE).status_code == 403
    site.lan = True
    page = client.get("/", **PHONE)
    assert page.status_code == 200
    assert "/teacher" not in page.text
    assert client.get("/", base_url="http://rebound.example").status_code == 403


@pytest.mark.parametrize("host", ["localhost", "localhost:8000", "127.0.0.1:8000"])
def test_no_page_may_be_framed_or_load_from_elsewhere(client, host):
    page = client.get("/teacher/", base_url=f"http://{host}")
    assert page.status_code == 200
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "address",
    [
        "/teacher/papers/quiz/files/teacher/../../secret.txt",
        "/teacher/papers/quiz/files/teacher/..%2f..%2fsecret.txt",
        "/teacher/papers/quiz/files/teacher/..%5c..%5csecret.txt",
        "/teacher/papers/quiz/files/../secret.txt",
        "/teacher/papers/quiz/files/...zip",
        "/teacher/papers/../files/teacher/paper.json",
        "/fonts/..%2fhtml.py",
        "/static/../app.py",
    ],
)
def test_no_path_leaves_its_folder(client, school, tmp_path, address):
    (tmp_path / "secret.txt").write_text("mine", encoding="utf-8")
    assert client.get(address).status_code == 404


def test_a_huge_upload_is_refused_unread(client, school):
    page = client.post(
        "/teacher/papers/quiz/responses",
        content_type="multipart/form-data; boundary=x",
        environ_overrides={"CONTENT_LENGTH": "60000000"},
    )
    assert page.status_code == 413
    assert "over 50 MB" in page.text


@pytest.mark.parametrize(("ending", "kind"), [(".js", "text/javascript"), (".css", "text/css")])
def test_static_files_keep_their_type_whatever_the_registry_says(site, ending, kind):
    mimetypes.add_type("text/plain", ending)
    with create_app(site).test_client().get(f"/static/site{ending}") as response:
        assert response.mimetype == kind
