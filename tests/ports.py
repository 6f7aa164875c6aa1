"""Loopback ports that nothing is listening on."""

import socket
from contextlib import ExitStack

TCP, UDP = socket.SOCK_STREAM, socket.SOCK_DGRAM


def free_ports(count, kind=TCP):
    """They are held together, so that no two are the same."""
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket(type=kind)) for _ in range(count)]
        for it in sockets:
            it.bind(("127.0.0.1", 0))
        return [it.getsockname()[1] for it in sockets]


def free_port(kind=TCP):
    return free_ports(1, kind)[0]
