import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.server import ROOT, Server

# This checkout's server, and that of the checkout whose path is in BESIDE.
APPS = {"app": ROOT / "main.py"}
if beside := os.environ.get("BESIDE"):
    APPS[beside] = Path(beside, "main.py").resolve()


@contextmanager
def running(script=APPS["app"]):
    """An app, or one of the scripts beside this file, on a new data folder."""
    command = [sys.executable, str(Path(__file__).parent / script)]
    with tempfile.TemporaryDirectory() as folder, Server(folder, command=command) as server:
        yield server
        assert "Traceback" not in server.output, server.output


def cpu_seconds(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])
