"""A browser opens the OpenID routes itself, so the dashboard cannot show their errors."""

from collections.abc import Callable
from html import escape

from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from pgaswatch_server.platform.core.errors import RequestError

_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>You are not signed in · pgaswatch</title>
<style>
:root {{ color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }}
main {{ max-width: 40rem; margin: 3rem auto; padding: 0 1rem; overflow-wrap: anywhere }}
</style>
<main>
<h1>You are not signed in</h1>
<p>{cause}.</p>
<p><a href="/sign-in">Try again, or sign in with a token</a></p>
</main>
</html>
"""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


def or_a_page_that_says_why(request: Request, answer: Callable[[], Response]) -> Response:
    try:
        return answer()
    except RequestError as error:
        if "text/html" not in request.headers.get("Accept", ""):
            raise
        page = _PAGE.format(cause=escape(str(error)))
        return HTMLResponse(page, error.status, {"Content-Security-Policy": _POLICY})
