"""The preview's web server."""

import mimetypes
import shutil
import socket
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

import ifaddr

from vaultsync._problems import Refusal
from vaultsync._publish.preview.state import Answer, Preview

_CHANGES = "-/changes"
_HEARTBEAT_SECONDS = 15
_OWN_NAMES = ("localhost", "127.0.0.1", "::1")

# A table of our own: the shared one takes in Windows's registry, which may call scripts plain text.
_TYPES = mimetypes.MimeTypes()


class PreviewServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, preview: Preview, host: str, port: int) -> None:
        self.preview = preview
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            super().__init__((host, port), _Handler)
        except OSError as error:
            raise Refusal(f"Cannot serve on {host}:{port}: {error.strerror}. Try another --port.") from None


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        path = urlsplit(self.path).path
        url = unquote(path).lstrip("/")
        if url == _CHANGES:
            self._stream_changes()
        elif url and not url.endswith("/") and "." not in url:
            self._start(302, {"Location": f"/{path.lstrip('/')}/", "Content-Length": "0"})
        else:
            self._send(url, self.server.preview.answer(url, self._is_gm()))

    def _is_gm(self) -> bool:
        """A tunnel, or another site's name pointed at this machine, also arrives over loopback."""
        is_local = ip_address(self.client_address[0]).is_loopback
        is_forwarded = any(name in self.headers for name in ("Forwarded", "X-Forwarded-For", "Via"))
        name = self.headers.get("Host", "").rpartition(":")[0].strip("[]")
        return is_local and not is_forwarded and name in _OWN_NAMES

    def _send(self, url: str, answer: Answer) -> None:
        suffix = PurePosixPath(url).suffix if answer.status == 200 else ""
        kind = _TYPES.types_map[True].get(suffix or ".html", "application/octet-stream")
        headers = {"Content-Type": kind + "; charset=utf-8" * kind.startswith("text/")}
        if isinstance(answer.content, bytes):
            self._start(answer.status, headers | {"Content-Length": str(len(answer.content))})
            self.wfile.write(answer.content)
            return
        with answer.content.open("rb") as file:
            self._start(answer.status, headers | {"Content-Length": str(answer.content.stat().st_size)})
            shutil.copyfileobj(file, self.wfile)

    def _start(self, status: int, headers: dict[str, str]) -> None:
        self.send_response(status)
        is_runtime = self.path.startswith("/assets/vaultsync/vendor/")
        for name, value in {"Cache-Control": "max-age=3600" if is_runtime else "no-store", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def _stream_changes(self) -> None:
        preview = self.server.preview
        self._start(200, {"Content-Type": "text/event-stream", "Connection": "close"})
        while True:
            mark = preview.mark
            self.wfile.write(f"retry: 500\ndata: {mark}\n\n".encode())
            with preview.changed:
                if preview.mark == mark:
                    preview.changed.wait(_HEARTBEAT_SECONDS)

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for the vault's problems, not for a line a request."""


def network_addresses() -> list[str]:
    """The addresses at which other devices may reach this machine, a home network's first."""
    own = {ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    usable = [str(address) for address in own if not address.is_loopback and not address.is_link_local]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), address))
