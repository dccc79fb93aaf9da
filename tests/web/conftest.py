import pytest

from tests.web.browsing import Browser


@pytest.fixture
def keeper(db):
    return Browser()
