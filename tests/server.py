"""The real command in a process of its own, on loopback."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, str(ROOT / "main.py")]
WINDOWS = sys.platform == "win32"
ENGLISH = {"LANGUAGE": "en"}
# A warning from our own code is an error in a server too. This variable takes no patterns, so it names each.
MODULES = [path.relative_to(ROOT).with_suffix("").parts for path in (ROOT / "yahtzee_ui").rglob("*.py")]
STRICT = {
    "PYTHONWARNINGS": ",".join(
        [
            *(f"error:::{'.'.join(parts).removesuffix('.__init__')}" for parts in MODULES),
            "ignore::ResourceWarning",
        ]
    )
}

# Windows sends Ctrl-C to a whole console, and only from inside it.
CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(**more):
    """Without the variables that would make NiceGUI choose its own port, or each start compile anew."""
    unwanted = {"PYTEST_CURRENT_TEST", "PYTHONDONTWRITEBYTECODE"}
    inherited = {name: value for name, value in os.environ.items() if name not in unwanted}
    return inherited | ENGLISH | STRICT | {"PYTHONIOENCODING": "utf-8"} | more


def cache_in(folder):
    """The variables that move the user's cache folder."""
    return {"XDG_CACHE_HOME": str(folder), "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(folder)}


def kill(process):
    """With its children, since a launcher or the single-file program runs the server as one."""
    if process.poll() is not None:
        return
    children = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    process.wait()
    for child in children:
        with contextlib.suppress(psutil.NoSuchProcess):
            child.terminate()  # multiprocessing's tracker survives this, and cleans up
    if WINDOWS:  # their files are locked until they have gone
        psutil.wait_procs(children, timeout=30)


class Server:
    def __init__(self, folder, *flags, command=COMMAND, **variables):
        self.folder = Path(folder)
        self.data = self.folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        where = ["--host", "127.0.0.1", "--port", str(self.port), "--data-dir", str(self.data)]
        self.command = [*command, *where, "--no-browser", *flags]
        self.variables = variables
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def output(self):
        return (self.folder / "output.txt").read_text("utf-8", "replace")

    def start(self):
        self.folder.mkdir(exist_ok=True)
        with (self.folder / "output.txt").open("a") as output:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.folder,
                env=environment(**self.variables),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                creationflags=subprocess.CREATE_NO_WINDOW if WINDOWS else 0,  # a console of its own
            )
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                socket.create_connection(("127.0.0.1", self.port), timeout=1).close()
                return self
            except OSError:
                time.sleep(0.03)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def kill(self):
        kill(self.process)

    def stop(self, by=signal.SIGINT):
        """As Ctrl-C does, unless another signal is given."""
        if WINDOWS:
            subprocess.run([sys.executable, "-c", CTRL_C, str(self.process.pid)], check=True)
        else:
            self.process.send_signal(by)
        return self.process.wait(timeout=30)
