import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from eigenpaper.classroom.collecting import Desk
from eigenpaper.cli import main
from eigenpaper.web import network
from tests.school import School, quiz


def test_the_real_server_answers_at_the_address_that_it_prints(tmp_path):
    folder = School(tmp_path / "quiz", quiz()).folder
    command = [sys.executable, "-m", "eigenpaper", "serve", folder, "--port=0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = urlsplit(server.stdout.readline().split()[-1])
            assert address.hostname == "127.0.0.1"
            connection = HTTPConnection(address.netloc, timeout=30)
            for path, status in (("/sheet/A/1", 200), ("/teacher/papers/quiz", 200), ("/own", 403)):
                connection.request("GET", path)
                with connection.getresponse() as response:
                    assert (response.status, b"eigenpaper" in response.read()) == (status, True)
            connection.close()
        finally:
            server.terminate()


def test_collect_writes_the_codes_and_a_restart_does_not_reopen(school, monkeypatch):
    monkeypatch.setattr(network, "run", lambda app, listener: None)
    command = ["serve", str(school.folder), "--collect", "--port=0", "--no-browser"]
    assert "quiz is open for answers" in CliRunner().invoke(main, command).output
    assert (school.folder / "teacher" / "codes.pdf").read_bytes().startswith(b"%PDF")
    Desk(school.folder).switch("closed")
    assert "quiz is closed" in CliRunner().invoke(main, command).output


def test_lan_prints_the_address_and_its_code(monkeypatch):
    loopback = network.listening
    monkeypatch.setattr(network, "listening", lambda port, lan: loopback(port, lan=False))
    monkeypatch.setattr(network, "class_addresses", lambda port: ["http://192.168.1.5:8000/"])
    monkeypatch.setattr(network, "run", lambda app, listener: None)
    result = CliRunner().invoke(main, ["serve", "--lan", "--port=0", "--no-browser"])
    assert "Wi-Fi:  http://192.168.1.5:8000/" in result.output
    assert network.qr_text("http://192.168.1.5:8000/") in result.output


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("nowhere", "no teacher/paper.json"),
        ("nowhere --collect --port=0", "no teacher/paper.json"),
        ("--solutions", "needs a paper"),
        ("--lang=x", '"x"'),
    ],
)
def test_a_bad_start_is_one_sentence(argument, message):
    result = CliRunner().invoke(main, ["serve", *argument.split()])
    assert result.exit_code == 1
    assert message in result.output
    assert len(result.output.splitlines()) == 1
