"""Listening, and telling the class where."""

import errno
import io
import logging
import re
import socket
import sys
from contextlib import suppress
from copy import copy
from ipaddress import ip_address
from typing import Any

import ifaddr
import segno
from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server

from eigenpaper.errors import UserError
from eigenpaper.web import uploads
from eigenpaper.web.guards import TEACHER_BYTES

MOST_CONNECTIONS = 480  # a phone holds several open, and Windows can watch only 512
OWN_FILES = 64  # open files that the program itself needs

_VIRTUAL = re.compile(r"docker|virt|vbox|vm|veth|wsl|^br|^u?tun|tailscale|vpn", re.IGNORECASE)


def listening(port: int, lan: bool) -> socket.socket:
    """Bound here, since waitress would share a port that is in use on Windows."""
    try:
        if port and _is_in_use(port):
            raise OSError(errno.EADDRINUSE, "in use")
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "cannot be used"
        raise UserError(
            f"Port {port} {cause}; if eigenpaper is already running, use its window, or else "
            f"add --port {8001 if port == 8000 else 8000}."
        ) from None


def _is_in_use(port: int) -> bool:
    """Windows and macOS let one server bind a port on 127.0.0.1 and another on every address."""
    with socket.socket() as probe:
        probe.settimeout(0.3)  # Windows takes seconds to admit that nobody listens
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _connection_limit() -> int:
    """Each connection may also hold a file open, and macOS allows only 256 files unless asked."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = 2 * MOST_CONNECTIONS + OWN_FILES
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < wanted:
        with suppress(ValueError, OSError):
            raised = ceiling if 0 <= ceiling < wanted else wanted
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, ceiling))
            allowed = raised
        return max(8, (allowed - OWN_FILES) // 2)
    return MOST_CONNECTIONS


def run(app: Flask, listener: socket.socket) -> None:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a queue is normal with a class
    server = create_server(
        app,
        sockets=[listener],
        connection_limit=_connection_limit(),
        threads=16,  # saves that wait for the disk at one time are written together
        channel_timeout=20,
        cleanup_interval=5,
        max_request_body_size=2 * TEACHER_BYTES,  # below this, our own page gives the error
    )
    assert isinstance(server, BaseWSGIServer)  # as it has one socket
    server.channel_class = _Connection
    server.run()


class _Connection(HTTPChannel):
    """A pile of photographs is large, and only this computer may send so much."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if ip_address(self.addr[0]).is_loopback:
            self.adj = copy(self.adj)
            self.adj.max_request_body_size = uploads.MOST_BYTES


def class_addresses(port: int) -> list[str]:
    """The likeliest first. They come from the system's list of adapters: no packet is sent."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), ip_address(own.ip))
        for adapter in ifaddr.get_adapters()
        for own in adapter.ips
        if isinstance(own.ip, str)  # IPv4
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private))
    return [f"http://{ip}:{port}/" for _, ip in found if not (ip.is_loopback or ip.is_link_local)]


def qr_text(address: str) -> str:
    """For light ink on a dark ground."""
    out = io.StringIO()
    segno.make_qr(address).terminal(out, compact=True, border=2)
    return out.getvalue()


def qr_image(address: str) -> str:
    return segno.make_qr(address).svg_data_uri(scale=8, light="white")
