from uuid import uuid4

import httpx
import psutil
import psycopg
import pytest

from backend.tests.generated import Project
from pgaswatch_server.platform.core.database import connect
from pgaswatch_server.platform.migrate import migrate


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


@pytest.fixture
def own_database(engine):
    """No worker sees it, so the test's own process does each analysis."""
    name = f"analysis_{uuid4().hex}"
    server = engine.url.set(drivername="postgresql")
    with psycopg.connect(server.render_as_string(hide_password=False), autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    database = connect(server.set(database=name).render_as_string(hide_password=False))
    migrate(database)
    yield database
    database.dispose()
