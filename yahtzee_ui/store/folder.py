"""The data folder."""

import contextlib
import hashlib
import os
import secrets
import tempfile
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def ledger(self) -> Path:
        return self.path / "ledger.sqlite3"

    @property
    def browsers(self) -> Path:
        """NiceGUI's `app.storage.user` files."""
        return self.path / "browsers"

    @property
    def set_aside(self) -> Path:
        return self.path / "set-aside"

    @property
    def address(self) -> Path:
        """How the server was last started, for the links that `recover` prints."""
        return self.path / "address.json"

    def claim(self) -> FileLock:
        """Take the folder for this process. Raises `filelock.Timeout` if another has it, else `OSError`."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=self.path).close()
        lock = FileLock(self.path / "lock")
        lock.acquire(blocking=False)
        return lock

    def secret(self) -> str:
        """What signs the cookies. Made once, because a new one would orphan every browser."""
        path = self.path / "secret"
        if not path.exists() or not path.read_bytes().strip():
            with tempfile.NamedTemporaryFile("w", dir=self.path, delete=False) as new:  # mode 600
                new.write(secrets.token_hex(32))
                new.flush()
                os.fsync(new.fileno())
            Path(new.name).replace(path)
        return path.read_text("latin-1").strip()

    def keep_record(self, record: object) -> bool:
        """Copy an unreadable record, as it is, to where nothing overwrites it. False if that failed."""
        data = record if isinstance(record, bytes) else str(record).encode(errors="surrogatepass")
        with contextlib.suppress(OSError):
            self.set_aside.mkdir(exist_ok=True)
            (self.set_aside / f"match-{hashlib.sha256(data).hexdigest()[:16]}.json").write_bytes(data)
            return True
        return False
