"""This machine's addresses, and listening on one."""

import ipaddress
import os
import socket

import ifaddr

from roundkeeper.engine.errors import Refused

USUAL_PORT = 8420
PORTS_TRIED = 20
ADDRESS_VARIABLE = "ROUNDKEEPER_SHARE_ADDRESS"


def home_addresses() -> list[str]:
    """This machine's private addresses, those of a usual home router first."""
    if given := os.environ.get(ADDRESS_VARIABLE, "").strip():
        return [given]
    found = [ipaddress.ip_address(ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)]
    private = [str(each) for each in found if each.is_private and not (each.is_loopback or each.is_link_local)]
    return sorted(private, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))


def listen(host: str, first_port: int, tries: int = PORTS_TRIED) -> socket.socket:
    """On the first free port from that one up."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in range(first_port, min(first_port + tries, 65536)):
        try:
            return socket.create_server((host, port), family=family)
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
    raise Refused(f"Cannot listen on {host}, port {port}: {cause}.")
