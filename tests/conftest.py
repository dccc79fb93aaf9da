import pytest
from hypothesis import settings

from tests.web.browsing import Browser

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def keeper(db):
    return Browser()
