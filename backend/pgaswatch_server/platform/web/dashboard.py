"""Serves the built dashboard at every path that is not an API route."""

from pathlib import Path

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from pgaswatch.system.locations import shipped_root

# The browser itself then refuses any other host. Plotly writes inline styles.
_CONTENT_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "base-uri 'none'; frame-ancestors 'none'"
)


class _Dashboard(StaticFiles):
    async def check_config(self) -> None:
        if not Path(self.directory or "", "index.html").exists():
            raise HTTPException(
                404, "no such route, and no dashboard: install where npm is on PATH"
            )

    async def get_response(self, path: str, scope: Scope) -> Response:
        top_folder = path.partition("/")[0]
        if top_folder == "api":
            raise HTTPException(404, "no such route; /api/v1/openapi.json lists them")
        # An asset's name contains a hash of its content. Every other path is a page of the app.
        is_asset = top_folder == "assets" and "\0" not in path
        response = await super().get_response(path if is_asset else "index.html", scope)
        response.headers["Cache-Control"] = (
            "max-age=31536000, immutable" if is_asset else "no-cache"
        )
        response.headers["Content-Security-Policy"] = _CONTENT_POLICY
        response.headers["X-Content-Type-Options"] = "nosniff"
        # A page's URL names its project, which a linked forge or tracker need not learn.
        response.headers["Referrer-Policy"] = "same-origin"
        return response


def serve_dashboard(app: FastAPI) -> None:
    # As the router's fallback, not a mount, so that a wrong method on a route still gets its 405.
    app.router.default = _Dashboard(directory=shipped_root() / "frontend/dist", check_dir=False)
