import ctypes
import io
import sys
from types import SimpleNamespace

import pytest

from yahtzee_ui.text import LANGUAGES, system

KOREAN = 0x412  # as Windows numbers its languages


@pytest.fixture
def console(monkeypatch):
    def use(encoding="utf-8", platform="linux", display=None, **variables):
        for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
            monkeypatch.setenv(name, variables.get(name, ""))
        stdout = io.TextIOWrapper(io.BytesIO(), encoding)
        monkeypatch.setattr(system, "sys", SimpleNamespace(platform=platform, stdout=stdout))
        if display:
            kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: display)
            monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)

    return use


@pytest.mark.parametrize(
    ("settings", "language"),
    [
        ({}, "en"),
        ({"LANG": "ko_KR.UTF-8"}, "ko"),
        ({"LANG": "kok_IN"}, "en"),
        ({"LANG": "ko_KR.UTF-8", "LC_MESSAGES": "en_US.UTF-8"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "xx:ko:en"}, "ko"),
        ({"LANG": "ko_KR.UTF-8", "LANGUAGE": "ko", "LC_ALL": "C"}, "en"),
        ({"platform": "win32", "display": KOREAN, "encoding": "cp949"}, "ko"),
        ({"platform": "win32", "display": KOREAN, "encoding": "cp1252"}, "en"),
    ],
    ids=str,
)
def test_the_language_of_the_console(console, settings, language):
    console(**settings)
    assert system.system_text().language == language


@pytest.mark.skipif(sys.platform != "win32", reason="asks Windows")
def test_windows_itself_can_be_asked_for_its_display_language(console):
    console(platform="win32")
    assert system.system_text() in LANGUAGES.values()
