import pytest

from eigenpaper.web.app import create_app
from eigenpaper.web.site import Site
from tests.school import School, quiz


@pytest.fixture
def school(tmp_path):
    return School(tmp_path / "quiz", quiz())


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


@pytest.fixture
def app(site):
    app = create_app(site)
    app.testing = True
    return app


@pytest.fixture
def client(app):
    return app.test_client()
