"""`python -m tests.program` builds the single-file program for this system in `dist/`, and plays in it."""

import asyncio
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.simulated import simulated
from tests.mock_browser import BROWSER
from tests.server import ROOT, WINDOWS, Server, cache_in, environment
from yahtzee_ui.text import LANGUAGES

PROGRAM = ROOT / "dist" / ("yahtzee-ui.exe" if WINDOWS else "yahtzee-ui")


def build():
    with tempfile.TemporaryDirectory() as work:
        flags = ["--onefile", "--name", PROGRAM.stem, "--log-level", "WARN"]
        flags += ["--distpath", PROGRAM.parent, "--workpath", work, "--specpath", work]
        flags += ["--collect-data", "yahtzee_ui", "--copy-metadata", "yahtzee-ui"]
        flags += ["--icon", ROOT / "yahtzee_ui/ui/static/icon-512.png"] * WINDOWS
        # Libraries import these if they are installed, and the app uses none.
        for unused in ("PIL", "hypothesis", "mypy", "pytest", "rich", "setuptools", "tkinter"):
            flags += ["--exclude-module", unused]
        subprocess.run([sys.executable, "-m", "PyInstaller", *flags, ROOT / "main.py"], check=True)


async def try_out(command, folder):
    """Each step needs something that a build could leave out. The cache is empty, so the coach must solve."""
    began = time.monotonic()
    with Server(folder, command=command, **cache_in(folder / "cache")) as server:
        print(f"It started in {time.monotonic() - began:.1f} s.")
        async with simulated(server.url) as phone:
            await _play_a_turn(phone)
            await _ask_the_coach(phone)
            await _read_each_language(phone)
            await _move_files(phone)
        _start_again(server)
        server.stop()  # a killed program would leave its unpacked files behind
    assert "Traceback" not in server.output, server.output
    version = subprocess.run([*command, "--version"], capture_output=True, text=True, check=True).stdout
    assert "not installed" not in version


def _start_again(server):
    """A second double-click opens a browser, which must not look for libraries among the program's."""
    command = [word for word in server.command if word != "--no-browser"]
    output = subprocess.check_output(command, env=environment(BROWSER=BROWSER), input="", encoding="utf-8")
    assert "Opened" in output and "_MEI" not in output, output
    print("A second start opened a browser.")


async def _play_a_turn(phone):
    for step in (*"23456", "large_straight"):
        await phone.step(step)
    await phone.open()
    assert str(phone.read("show", "total", "value")) == "40"
    (await phone.http.get(phone.url + "/static/icon.svg")).raise_for_status()
    print("It scored a turn.")


async def _ask_the_coach(phone):
    def labelled(words):
        return next((n for n, each in phone.elements.items() if each.get("text") == words), None)

    for face in "66666":
        await phone.step(face)
    await phone.tap("action", "menu")
    for words in ("Rules and coach", "Best move"):
        await phone.wait(lambda words=words: labelled(words))
        await phone.click(labelled(words))
    await phone.wait(lambda: phone.read("box", "five_kind", "advised") is not None)
    print("Its coach gave advice.")


async def _read_each_language(phone):
    for language, text in LANGUAGES.items():
        response = await phone.http.get(phone.url + "/nowhere", headers={"accept-language": language})
        page = await response.text()
        assert f'lang="{language}"' in page and text("There is nothing at this address.") in page, language
        # A scoreboard's page has dates and plurals too, which need Babel's data.
        response = await phone.http.get(phone.url + "/history", headers={"accept-language": language})
        assert response.ok and text("History") in await response.text(), language
    print(f"It spoke {', '.join(LANGUAGES)}.")


async def _move_files(phone):
    async def download(path):
        return await (await phone.http.get(phone.url + path, raise_for_status=True)).read()

    sheet = "날짜;민지;준호\r\n2025년 3월 14일;231;262\r\n".encode("cp949")
    await phone.upload("/history/import", sheet)
    await phone.wait(lambda: phone.with_text("민지") and phone.find("action", "accept"))
    await phone.click(phone.find("action", "accept"))
    await phone.wait(lambda: phone.with_text("1 game was added."))
    await phone.upload("/history/import", await download("/history/games.xlsx"))
    await phone.wait(lambda: phone.with_text("민지"))
    await phone.upload("/history/data", await download("/history/backup.json"))
    await phone.wait(lambda: phone.with_text("Backup restored"))
    print("It read a CSV, a workbook and a backup.")


if __name__ == "__main__":
    print("Building. This takes a few minutes.", flush=True)
    build()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # Windows frees files late
        asyncio.run(try_out([str(PROGRAM)], Path(folder)))
    print(f"{PROGRAM} is ready ({PROGRAM.stat().st_size / 1e6:.0f} MB).")
