"""The addresses at which this server is reached."""

import ipaddress
from dataclasses import dataclass

import ifaddr

EVERY_INTERFACE = "0.0.0.0"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "vethernet", "hyper-v")


@dataclass(frozen=True)
class Site:
    host: str = EVERY_INTERFACE
    port: int = 8080
    public_url: str | None = None

    @property
    def local_url(self) -> str:
        return self._url("localhost" if self.host in (EVERY_INTERFACE, "::") else self.host)

    def phone_urls(self) -> list[str]:
        """Where another device can reach it, the likeliest first. Empty if none can."""
        if self.public_url:
            return [self.public_url]
        if self.host in (EVERY_INTERFACE, "::"):
            return [self._url(address) for address in _lan_addresses()]
        return [] if self.host in ("localhost", "::1") or self.host.startswith("127.") else [self.local_url]

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def _lan_addresses() -> list[str]:
    """Read from the interfaces each time, because routers hand out new ones. Nothing is sent."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not address.is_loopback and not address.is_link_local:
                found.append((virtual, not str(address).startswith("192.168."), str(address)))
    return [address for *_, address in sorted(found)]
