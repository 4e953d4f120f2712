"""Installed outside the checkout, the command plays a game in every language."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect
from uv import find_uv_bin

from tests.notation import GOOD_GAME
from tests.server import ROOT, Server
from yahtzee_ui.text import LANGUAGES

pytestmark = pytest.mark.slow


def run(*command):
    subprocess.run(list(map(str, command)), check=True, capture_output=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_plays_a_game(new_phone, tmp_path, source):
    uv, venv = find_uv_bin(), tmp_path / "venv"
    if source == "wheel":
        run(uv, "build", "--wheel", "--out-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists() and shutil.which("git"):
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("not a git checkout")
    run(uv, "venv", "--python", sys.executable, venv)
    run(uv, "pip", "install", "--python", venv, package)
    with Server(tmp_path / "elsewhere", command=[str(venv / "bin" / "yahtzee-ui")]) as server:
        for language, text in LANGUAGES.items():
            phone = new_phone(server.url, locale=language).open()
            phone.play(*GOOD_GAME if language == "en" else GOOD_GAME[:1])
            phone.shows(total=313 if language == "en" else 3)
            expect(phone.box("ones")).to_contain_text(text.box("yahtzee", "ones"))
