"""Finding a port to listen on."""

import contextlib
import errno
import os
import socket
import sys
from dataclasses import replace
from urllib.parse import urlsplit

from ..text.system import text
from ..ui.server.site import Site

PORTS_TO_TRY = 1000  # Hyper-V, WSL and Docker reserve them by the hundred
_TAKEN = (errno.EADDRINUSE, errno.EACCES)  # Windows denies the ports that it has reserved


def on_a_free_port(site: Site) -> Site:
    """Return the site on the first free port, counting up from its own."""
    # A program on a loopback address may not stop the bind, yet it would get this computer's browser.
    local = urlsplit(site.local_url).hostname == "localhost"
    hosts = [site.host, "127.0.0.1", "::1"] if local else [site.host]
    for port in range(site.port, site.port + PORTS_TO_TRY):
        errors = (_bind_error(host, port) for host in hosts)
        if not any(error and error.errno in _TAKEN for error in errors):
            return replace(site, port=port)
    return site


def check_port(site: Site) -> None:
    """End the program with a message unless the server can listen at this site."""
    if not (error := _bind_error(site.host, site.port)):
        return
    if error.errno == errno.EADDRINUSE:
        sys.exit(text("Port {port} is already in use. Choose another with --port.", port=site.port))
    where = {"host": site.host, "port": site.port}
    sys.exit(text("Cannot listen on {host}, port {port}: {cause}.", **where, cause=error.strerror))


def is_listening(site: Site) -> bool:
    address = urlsplit(site.local_url).hostname, site.port
    with contextlib.suppress(OSError), socket.create_connection(address, timeout=0.5):
        return True
    return False


def _bind_error(host: str, port: int) -> OSError | None:
    """Try the port without listening on it, or a second start would take this for the server."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            # Outside Windows, the last run's closed connections would count as a use.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
            probe.bind((host, port))
    except OSError as error:
        return error
    return None
