"""The addresses at which this server is reached, and its version."""

import re
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import PackageNotFoundError, version
from ipaddress import IPv4Address, IPv4Interface, IPv6Address
from pathlib import Path

import psutil

EVERY_INTERFACE = "0.0.0.0"
LINUX_ROUTES = Path("/proc/net/route")
_FRESH_SECONDS = 10


@dataclass(frozen=True)
class Site:
    host: str = EVERY_INTERFACE
    port: int = 8080
    public_url: str | None = None
    invite_only: bool = False

    @property
    def local_url(self) -> str:
        return self._url({EVERY_INTERFACE: "localhost", "::": "::1"}.get(self.host, self.host))

    @property
    def own_url(self) -> str:
        """Where this computer's browser should open it."""
        return self.public_url or self.local_url

    def phone_urls(self) -> list[str]:
        """List the addresses at which another device can reach the server, the likeliest first."""
        if self.public_url:
            return [self.public_url]
        if self.host == "::":  # which serves IPv6 alone
            return [self._url(address) for address in _ipv6_addresses()]
        if self.host == EVERY_INTERFACE:
            return [self._url(address) for address in _lan_addresses(time.monotonic() // _FRESH_SECONDS)]
        return [] if self.host in ("localhost", "::1") or self.host.startswith("127.") else [self.local_url]

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


@cache
def app_version() -> str:
    try:
        return version("yahtzee-ui")
    except PackageNotFoundError:
        return "(not installed)"


@lru_cache(maxsize=1)
def _lan_addresses(period: float) -> list[str]:
    """Return this computer's addresses, the Wi-Fi's first. They can change, so each `period` reads them."""
    gateways, found = _gateways(), []
    for entries in psutil.net_if_addrs().values():
        # A VPN's tunnel may have a gateway, but has no hardware address.
        hardware = any(entry.family == psutil.AF_LINK for entry in entries)
        for entry in entries:
            if entry.family != socket.AF_INET:
                continue
            own = IPv4Interface(f"{entry.address}/{entry.netmask or 32}")
            # The network of a virtual machine or a container ends at this computer, so it has no gateway.
            routed = any(gateway in own.network for gateway in gateways)
            if not own.is_loopback and not own.is_link_local:
                found.append((hardware, routed, own.ip.is_private, own.ip))
    # Among equals the highest wins: homes favour 192.168, and offices 10.
    return [str(address) for *_, address in sorted(found, reverse=True)]


def _ipv6_addresses() -> list[str]:
    """Return this computer's IPv6 addresses, but no link-local one, since a browser cannot open that."""
    entries = [entry for adapter in psutil.net_if_addrs().values() for entry in adapter]
    found = [IPv6Address(entry.address) for entry in entries if entry.family == socket.AF_INET6]
    return [str(address) for address in found if not address.is_loopback and not address.is_link_local]


def _gateways() -> list[IPv4Address]:
    """Return the routers of the default routes, or nothing if the system will not say."""
    try:
        if sys.platform == "linux":
            found = re.findall(r"(?m)^\S+\t0{8}\t(\w{8})\t", LINUX_ROUTES.read_text("latin-1"))
            return [IPv4Address(socket.ntohl(int(number, 16))) for number in found]
        # Both print numbers, so neither looks up a name. Only the headings are translated.
        command = ["route", "print", "-4"] if sys.platform == "win32" else ["netstat", "-rn", "-f", "inet"]
        table = subprocess.run(command, capture_output=True, encoding="latin-1", timeout=2).stdout
    except (OSError, subprocess.TimeoutExpired):
        return []
    found = re.findall(r"(?m)^ *(?:default|0\.0\.0\.0 +0\.0\.0\.0) +(\d+\.\d+\.\d+\.\d+)\s", table)
    return [IPv4Address(address) for address in found]
