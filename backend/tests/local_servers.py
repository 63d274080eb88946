"""An HTTP server on loopback, for the service to talk to."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


def http_server(answer, port=0):
    """`answer(path, headers, body)` gives a status and a JSON document. Yields its URL."""
    return rest_server(lambda _, *request: (*answer(*request), {}), port)


@contextmanager
def rest_server(answer, port=0):
    """The same, but `answer` takes the method first, and gives headers last."""

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, document, headers = answer(self.command, self.path, self.headers, body)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(json.dumps(document).encode())

        do_GET = do_POST = do_PUT = do_PATCH = respond  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
