"""Serves the site that scripts/build-web has built, to this machine alone.

python3 web/serve.py [PORT]
"""

import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SITE = Path(__file__).resolve().parent.parent / "dist" / "site"


class Handler(SimpleHTTPRequestHandler):
    """Sends a file's Brotli copy where there is one."""

    def do_GET(self) -> None:
        path = self.translate_path(self.path)
        packed = Path(path + ".br")
        if not packed.is_file() or "br" not in self.headers.get("Accept-Encoding", ""):
            super().do_GET()
            return
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "br")
        self.send_header("Content-Length", str(packed.stat().st_size))
        self.end_headers()
        self.wfile.write(packed.read_bytes())


def server(port: int) -> ThreadingHTTPServer:
    return ThreadingHTTPServer(
        ("127.0.0.1", port), partial(Handler, directory=str(SITE))
    )


if __name__ == "__main__":
    if not SITE.is_dir():
        sys.exit("There is no site yet: run scripts/build-web")
    with server(int(sys.argv[1]) if sys.argv[1:] else 8000) as running:
        print(f"http://127.0.0.1:{running.server_port}/")
        running.serve_forever()
