import pytest

from backend.tests.generated import Project


@pytest.fixture
def project(service, api):
    return Project(service, api)
