import httpx
import psutil
import pytest

from backend.tests.generated import Project
from pgaswatch_server.core.database import connect


@pytest.fixture
def project(service, api):
    return Project(service, api)


@pytest.fixture
def stranger(service):
    """A client without a token. Like a browser, it keeps cookies."""
    with httpx.Client(base_url=f"{service.url}/api/v1", trust_env=False) as client:
        yield client


@pytest.fixture
def engine(service):
    parts = psutil.Process(service.process.pid).children()
    [api] = [part for part in parts if "api" in part.cmdline()]
    engine = connect(api.environ()["PGASWATCH_DATABASE_URL"])
    yield engine
    engine.dispose()
