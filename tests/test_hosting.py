"""What a server that stays on needs: settings from the environment, and a console that a phone can scan."""

import re
import sys
from pathlib import Path

import pytest
import segno

from yahtzee_ui.cli import banner, command


@pytest.fixture
def started(monkeypatch):
    """Runs the command as far as the start, and gives the folder, the site's flags and `open_browser`."""

    def run(*flags, **variables):
        calls = []
        monkeypatch.setattr(
            command, "start", lambda *given, open_browser: calls.append((*given, open_browser))
        )
        monkeypatch.setattr(sys, "argv", ["yahtzee-ui", *flags])
        for name, value in variables.items():
            monkeypatch.setenv(f"YAHTZEE_{name}", value)
        command.main()
        return calls[0]

    return run


def test_variables_stand_in_for_flags(started, tmp_path):
    where = {"HOST": "::1", "PORT": "81", "PUBLIC_URL": "https://dice.example/", "DATA_DIR": str(tmp_path)}
    folder, flags, open_browser = started(**where, NO_BROWSER="1", INVITE_ONLY="1")
    assert (folder.path, open_browser) == (tmp_path.resolve(), False)
    assert flags == {"host": "::1", "port": 81, "public_url": "https://dice.example", "invite_only": True}


def test_a_flag_wins_and_an_empty_variable_or_0_is_off(started):
    variables = {"PORT": "nonsense", "DATA_DIR": "other", "HOST": "", "NO_BROWSER": "0", "INVITE_ONLY": "0"}
    folder, flags, open_browser = started("--port", "82", "--data-dir", "here", **variables)
    assert (folder.path, flags, open_browser) == (Path("here").resolve(), {"port": 82}, True)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "0"),
        ("INVITE_ONLY", "yes"),
        *(
            ("PUBLIC_URL", url)
            for url in ("dice.example", "https://", "https://a..b", "https://a:b", "http://[")
        ),
    ],
)
def test_a_bad_variable_is_named(started, capsys, name, value):
    with pytest.raises(SystemExit):
        started(**{name: value})
    assert f"YAHTZEE_{name}: " in capsys.readouterr().err.splitlines()[-1]


@pytest.mark.parametrize("has_blocks", [True, False])
def test_the_consoles_qr_code_is_black_on_white_whatever_the_terminals_colours(
    monkeypatch, capsys, has_blocks
):
    monkeypatch.setattr(banner, "can_print", lambda _: has_blocks)
    banner.print_qr_code("http://192.168.0.7:8080")
    dark = []  # as a terminal would paint it
    for line in capsys.readouterr().out.splitlines():
        top, bottom = [], []
        for ink, paper, letters in re.findall(r"\033\[(?:38;5;(\d+);)?48;5;(\d+)m([^\033]*)", line):
            top += [(ink if letter in "▀█" else paper) == "16" for letter in letters]
            bottom += [(ink if letter in "▄█" else paper) == "16" for letter in letters]
        dark += [top, bottom] if has_blocks else [top[::2]]
    code = [list(row) for row in segno.make("http://192.168.0.7:8080").matrix_iter(border=2)]
    assert dark[: len(code)] == code
