"""Starting a browser's processes, and waiting for things."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

PATIENCE = 60  # seconds, for a machine that is busy with other work


def wait_for(look, what, wanted=bool):
    deadline = time.monotonic() + PATIENCE
    while not wanted(seen := look()):
        assert time.monotonic() < deadline, f"Waited for {what}, but saw {seen!r}"
        time.sleep(0.03)
    return seen


@contextmanager
def running(command, home, output=None, **variables):
    """In a home folder of its own, and in a process group of its own, so that its children end with it."""
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **variables}
    process = subprocess.Popen(command, env=env, stdout=output, start_new_session=True)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
