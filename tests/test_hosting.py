"""What a server that stays on needs: settings from the environment, and a console that a phone can scan."""

import re
import sys
from pathlib import Path

import httpx2
import pytest
import segno

from tests.server import ROOT, Server
from yahtzee_ui.cli import banner, command
from yahtzee_ui.ui.server.guards import MOST_WRONG_GUESSES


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


def test_behind_the_compose_files_proxy_links_are_public_and_guesses_count_by_visitor(tmp_path):
    (proxies,) = re.findall(r'FORWARDED_ALLOW_IPS: "(.*)"', (ROOT / "deploy/compose.yaml").read_text())
    caddy = httpx2.HTTPTransport(local_address="127.0.0.2" if sys.platform == "linux" else None)
    with (
        Server(tmp_path, "--public-url", "https://dice.example", FORWARDED_ALLOW_IPS=proxies) as server,
        httpx2.Client(transport=caddy, base_url=server.url, timeout=60) as proxy,
    ):

        def guess(code, visitor):
            return proxy.get(f"/table/{code}", headers={"x-forwarded-for": visitor}).status_code

        assert {guess(code, "192.0.2.1") for code in range(MOST_WRONG_GUESSES)} == {404}
        assert (guess("A", "192.0.2.1"), guess("A", "192.0.2.2")) == (429, 404)
        assert proxy.get("/join/").headers["location"] == "https://dice.example/join"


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
