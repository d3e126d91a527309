"""A static host with no special headers, which has the site under a path and can go away."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

PREFIX = "/our%20museum/games/"


class Host:
    def __init__(self, folder):
        self.folder, self.is_up = folder, True
        self.asked = []
        """The paths within the site that have been answered."""
        self.withholds = lambda path: False
        """Such a file is missing."""
        self.delay = lambda path: None
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))
        self._server.handle_error = lambda *_: None  # a browser may hang up at any time
        self.url = f"http://127.0.0.1:{self._server.server_port}{PREFIX}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments, directory=host.folder)

    def do_GET(self):
        path = urlsplit(self.path).path
        name = path.removeprefix(PREFIX) or "index.html"
        self.host.delay(name)
        if not self.host.is_up:
            return
        if path in ("/", "/favicon.ico"):  # a blank page of the same origin
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            return
        if not path.startswith(PREFIX) or self.host.withholds(name):
            self.send_error(404)
            return
        self.host.asked.append(name)
        self.path = f"/{name}"
        super().do_GET()

    def log_message(self, *_):
        pass
