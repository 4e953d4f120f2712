import io
import sys

import pytest
from babel import Locale

from yahtzee_ui.text import system


@pytest.fixture
def console(monkeypatch):
    def use(encoding="utf-8", display="", **variables):
        for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
            monkeypatch.setenv(name, variables.get(name, ""))
        monkeypatch.setattr(system, "_display_language", lambda: display)
        monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))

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
        ({"display": "ko_KR", "encoding": "cp949"}, "ko"),
        ({"display": "ko_KR", "encoding": "cp1252"}, "en"),
    ],
    ids=str,
)
def test_the_language_of_the_console(console, settings, language):
    console(**settings)
    assert system.system_text().language == language


@pytest.mark.skipif(sys.platform != "win32", reason="asks Windows")
def test_windows_names_its_display_language():
    assert Locale.parse(system._display_language()).language
