import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.server import COMMAND, Server


@contextmanager
def running(script=None):
    """The app, or one of the scripts beside this file, on a new data folder."""
    command = [sys.executable, str(Path(__file__).with_name(script))] if script else COMMAND
    with tempfile.TemporaryDirectory() as folder, Server(folder, command=command) as server:
        yield server
        assert "Traceback" not in server.output, server.output
