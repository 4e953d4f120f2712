"""Which address the QR code carries. The adapters and routing tables are made up, in each system's form."""

import socket
import subprocess
from ipaddress import IPv4Interface
from itertools import count
from types import SimpleNamespace

import psutil
import pytest

from yahtzee_ui.ui.server import site
from yahtzee_ui.ui.server.site import Site

WINDOWS = """\
IPv4 경로 테이블
===========================================================================
활성 경로:
네트워크 대상      네트워크 마스크     게이트웨이      인터페이스 메트릭
          0.0.0.0          0.0.0.0     172.30.1.254      172.30.1.7     35
          0.0.0.0          0.0.0.0         10.9.0.1        10.9.0.5      2
          0.0.0.0          0.0.0.0            연결됨    192.168.250.2      0
        10.20.0.0      255.255.0.0     192.168.56.9    192.168.56.1     26
     192.168.56.0    255.255.255.0            연결됨     192.168.56.1    281
"""
MACOS = """\
Routing tables

Internet:
Destination        Gateway            Flags               Netif Expire
default            192.168.200.1      UGScg               utun4
default            10.0.1.1           UGScIg                en0
default            link#22            UCSIg           bridge100      !
127                127.0.0.1          UCS                   lo0
192.168.64         link#22            UC              bridge100      !
"""
LINUX = """\
Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
tun0\t00000000\t01C8A8C0\t0003\t0\t0\t50\t00000000\t0\t0\t0
wlp2s0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0
docker0\t000011AC\t00000000\t0001\t0\t0\t0\t0000FFFF\t0\t0\t0
docker0\t0000600A\t020011AC\t0003\t0\t0\t0\t0000FFFF\t0\t0\t0
"""
TABLES = {"win32": WINDOWS, "darwin": MACOS, "linux": LINUX}
WIFI = {"win32": "172.30.1.7", "darwin": "10.0.1.7", "linux": "10.0.0.7"}


def adapter(address, hardware=True):
    own = IPv4Interface(address)
    return [
        SimpleNamespace(family=socket.AF_INET, address=str(own.ip), netmask=str(own.netmask)),
        SimpleNamespace(family=socket.AF_INET6, address="fe80::1", netmask=None),
        *[SimpleNamespace(family=psutil.AF_LINK, address="02:00:00:00:00:01", netmask=None)] * hardware,
    ]


HOURS = count(-3600, -3600)  # Each test has an hour of its own, so that it finds no addresses remembered.


@pytest.fixture
def computer(monkeypatch, tmp_path):
    computer = SimpleNamespace(platform="linux", adapters=[], now=next(HOURS), failure=None)

    def run(command, encoding, **_):
        assert command[0] == {"win32": "route", "darwin": "netstat"}[computer.platform]
        if computer.failure:
            raise computer.failure
        return SimpleNamespace(stdout=TABLES[computer.platform].encode("cp949").decode(encoding))

    (tmp_path / "route").write_text(LINUX)
    monkeypatch.setattr(site, "LINUX_ROUTES", tmp_path / "route")
    monkeypatch.setattr(site, "sys", computer)
    monkeypatch.setattr(site, "time", SimpleNamespace(monotonic=lambda: computer.now))
    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: dict(enumerate(computer.adapters)))
    return computer


def addresses():
    return [url.removeprefix("http://").removesuffix(":8080") for url in Site().phone_urls()]


@pytest.mark.parametrize(
    ("platform", "rival"),
    [
        pytest.param("win32", adapter("192.168.56.1/24"), id="VirtualBox on Windows"),
        pytest.param("win32", adapter("192.168.182.1/24"), id="VMware on Windows"),
        pytest.param("win32", adapter("192.168.250.2/32", hardware=False), id="WireGuard on Windows"),
        pytest.param("win32", adapter("10.9.0.5/24"), id="an office VPN that poses as Ethernet"),
        pytest.param("darwin", adapter("192.168.64.1/24"), id="bridge100 on macOS"),
        pytest.param("darwin", adapter("192.168.200.2/24", hardware=False), id="a VPN on macOS"),
        pytest.param("linux", adapter("172.17.0.1/16"), id="Docker on Linux"),
        pytest.param("linux", adapter("192.168.200.2/24", hardware=False), id="a VPN on Linux"),
    ],
)
def test_the_wifi_comes_first(computer, platform, rival):
    computer.platform, computer.adapters = platform, [rival, adapter(f"{WIFI[platform]}/24")]
    assert addresses() == [WIFI[platform], rival[0].address]


@pytest.mark.parametrize("failure", [FileNotFoundError(), subprocess.TimeoutExpired("route", 2)], ids=repr)
def test_without_a_routing_table_home_addresses_come_first(computer, failure):
    computer.platform, computer.failure = "win32", failure
    computer.adapters = [adapter(each) for each in ("10.0.0.4/8", "192.168.0.7/24", "25.1.2.3/8")]
    assert addresses() == ["192.168.0.7", "10.0.0.4", "25.1.2.3"]


def test_addresses_that_no_phone_can_reach_are_left_out(computer):
    computer.adapters = [adapter("127.0.0.1/8"), adapter("169.254.3.3/16")]
    assert addresses() == []


def test_the_system_is_not_asked_for_every_page_but_a_new_address_soon_shows(computer):
    computer.adapters = [adapter("10.0.0.7/24")]
    assert addresses() == ["10.0.0.7"]
    computer.adapters, computer.now = [adapter("10.0.0.8/24")], computer.now + 1
    assert addresses() == ["10.0.0.7"]
    computer.now += 10
    assert addresses() == ["10.0.0.8"]


def test_a_server_on_loopback_has_no_address_for_phones():
    assert (Site().local_url, Site("127.0.0.1").phone_urls()) == ("http://localhost:8080", [])


def test_a_server_on_ipv6_names_only_addresses_that_it_serves(computer):
    six = [
        SimpleNamespace(family=socket.AF_INET6, address=each) for each in ("::1", "fd00::7", "fe80::1%en0")
    ]
    computer.adapters = [adapter("10.0.0.7/24"), six]
    assert (Site("::").local_url, Site("::").phone_urls()) == ("http://[::1]:8080", ["http://[fd00::7]:8080"])
