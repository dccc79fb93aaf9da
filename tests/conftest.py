import pytest
from hypothesis import settings

from tests.web.browsing import Browser

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def keeper(db):
    return Browser()


def pytest_addoption(parser):
    text = "whole games of each kind for the soak test; 0 for its short run"
    parser.addoption("--soak-games", type=int, default=0, help=text)
