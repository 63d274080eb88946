"""The web application: `uvicorn --factory pgaswatch_server.hosting.api:create_app`."""

from asyncio import Semaphore
from importlib.metadata import version

from fastapi import Depends, FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from pgaswatch_server.alerts import machine_views as alert_machines
from pgaswatch_server.alerts import views as alerts
from pgaswatch_server.alerts.notes import views as notes
from pgaswatch_server.alerts.notifications import views as notifications
from pgaswatch_server.alerts.notifications.channels import check_channel_settings
from pgaswatch_server.alerts.triage import views as triage
from pgaswatch_server.detection import views as analysis
from pgaswatch_server.detection.claims import views as claims
from pgaswatch_server.history import views as commits
from pgaswatch_server.hosting.monitoring import health, metrics
from pgaswatch_server.hosting.monitoring.requests import ObserveRequests
from pgaswatch_server.jobs import file_views as job_files
from pgaswatch_server.jobs import views as jobs
from pgaswatch_server.jobs.forges import views as forges
from pgaswatch_server.platform.access.guard import guard
from pgaswatch_server.platform.accounts import sign_in_views as sign_in
from pgaswatch_server.platform.accounts import views as accounts
from pgaswatch_server.platform.core.broker import connect_broker
from pgaswatch_server.platform.core.database import CONNECTIONS, connect
from pgaswatch_server.platform.core.disk import DataDisk
from pgaswatch_server.platform.core.settings import Settings
from pgaswatch_server.platform.projects import views as projects
from pgaswatch_server.platform.web.dashboard import serve_dashboard
from pgaswatch_server.platform.web.limits import BodyLimit, RateLimit
from pgaswatch_server.platform.web.problems import PROBLEM_RESPONSES, answer_errors_with_problems
from pgaswatch_server.reports.accuracy import views as accuracy
from pgaswatch_server.reports.comparisons import views as comparisons
from pgaswatch_server.reports.exports import views as exports
from pgaswatch_server.reports.indexes import views as indexes
from pgaswatch_server.reports.morning import views as morning
from pgaswatch_server.reports.releases import views as reports
from pgaswatch_server.reports.search import views as search
from pgaswatch_server.reports.stories import views as stories
from pgaswatch_server.results.corrections import views as corrections
from pgaswatch_server.results.ingest import views as ingest
from pgaswatch_server.results.ingest.ingest_process import IngestProcess
from pgaswatch_server.results.machines import views as machines
from pgaswatch_server.results.runs import views as runs
from pgaswatch_server.results.series import stopped_views as stopped_series
from pgaswatch_server.results.series import views as series

_PREFIX = "/api/v1"
_GUARDED = (
    sign_in,
    accounts,
    projects,
    commits,
    ingest,
    runs,
    series,
    stopped_series,
    machines,
    accuracy,
    notes,
    alerts,
    alert_machines,
    analysis,
    triage,
    corrections,
    claims,
    jobs,
    job_files,
    forges,
    comparisons,
    indexes,
    reports,
    morning,
    stories,
    search,
    exports,
    notifications,
    metrics,
)


def define_api() -> FastAPI:
    """The routes without a database or broker, which is enough for the OpenAPI schema."""
    app = FastAPI(
        title="pgaswatch",
        version=version("pgaswatch"),
        openapi_url="/api/v1/openapi.json",
        # Both pages would load scripts from other hosts.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    # Health has no guard, since it must answer without the database.
    app.include_router(health.router, prefix=_PREFIX, responses=PROBLEM_RESPONSES)
    for subject in _GUARDED:
        app.include_router(
            subject.router,
            prefix=_PREFIX,
            dependencies=[Depends(guard)],
            responses=PROBLEM_RESPONSES,
        )
    answer_errors_with_problems(app)
    app.add_middleware(BodyLimit)
    app.add_middleware(GZipMiddleware, compresslevel=1)
    return app


def create_app() -> FastAPI:
    settings = Settings.load()
    check_channel_settings()
    app = define_api()
    app.state.settings = settings
    app.state.database_slots = Semaphore(CONNECTIONS)
    app.state.engine = connect(settings.database_url)
    app.state.disk = DataDisk(app.state.engine, settings.data_folder)
    app.state.ingest_process = IngestProcess(settings.database_url)
    app.state.celery = connect_broker(settings.broker_url)
    app.add_middleware(RateLimit, settings.requests_a_minute)
    app.add_middleware(ObserveRequests)
    serve_dashboard(app)
    return app
