"""The data folder: where each thing is kept, its lock, and the secret that signs cookies."""

import hashlib
import os
import re
import secrets
import tempfile
from pathlib import Path, PurePath

from filelock import FileLock


def is_on_the_network(path: PurePath) -> bool:
    """Say whether this is a UNC path. SQLite's log needs memory that is shared on one computer."""
    return path.drive.startswith("\\\\") and not path.drive.endswith(":")


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.ledger = path / "ledger.sqlite3"
        self.snapshots = path / "snapshots"
        self.browsers = path / "browsers"  # NiceGUI's `app.storage.user` files
        self.set_aside = path / "set-aside"
        self.address = path / "address.json"  # how it was last started, for `recover` and a second start
        self._secret_mark = path / "secret-mark"

    def holds_scores(self) -> bool:
        return self.ledger.exists() or self.snapshots.exists()

    def writing(self) -> FileLock:
        """Return the lock that every process holds while it commits to the ledger or empties its log.

        Two connections that do so at once can meet SQLite's WAL-reset bug (3.7.0 to 3.51.2).
        """
        return FileLock(self.path / "writing")

    def claim(self) -> FileLock:
        """Take the folder for this process. Raises `filelock.Timeout` if another has it, else `OSError`."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Not `tempfile`: on Windows it tries name after name in a folder that it may not write to.
        probe = self.path / f"probe-{os.getpid()}"
        probe.touch()
        probe.unlink()
        lock = FileLock(self.path / "lock")
        lock.acquire(blocking=False)
        return lock

    def secret(self) -> str:
        """Return the key that signs cookies. It is made once, since no browser is known under a new one."""
        path = self.path / "secret"
        if not path.exists() or not path.read_bytes().strip():
            if self.ledger.exists() and not self._secret_mark.exists():
                self._secret_mark.write_text("lost")
            with tempfile.NamedTemporaryFile("w", dir=self.path, delete=False) as new:  # mode 600
                new.write(secrets.token_hex(32))
                new.flush()
                os.fsync(new.fileno())
            Path(new.name).replace(path)
        return path.read_text("latin-1").strip()

    def secret_has_changed(self) -> bool:
        """Say whether browsers' cookies were signed with another secret. `accept_secret` ends that."""
        secret = self.secret()
        mark = hashlib.sha256(secret.encode()).hexdigest()[:16].encode()
        if not self._secret_mark.exists():
            self._secret_mark.write_bytes(mark)
            return not re.fullmatch("[0-9a-f]{64}", secret)
        return self._secret_mark.read_bytes() != mark

    def accept_secret(self) -> None:
        self._secret_mark.unlink(missing_ok=True)
        self.secret_has_changed()

    def snapshot_files(self) -> list[Path]:
        """Return the snapshots, newest first."""
        return sorted(self.snapshots.glob("[0-9]" * 8 + "-*.sqlite3"), reverse=True)

    def put_aside(self, damaged: str) -> None:
        """Copy what could not be read to where nothing overwrites it. Raises `OSError`."""
        data = damaged.encode(errors="backslashreplace")
        self.set_aside.mkdir(exist_ok=True)
        (self.set_aside / f"match-{hashlib.sha256(data).hexdigest()[:16]}.json").write_bytes(data)
