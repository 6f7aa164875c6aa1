"""Opening the port that OSC arrives on, and waiting for one that cannot be had yet."""

import errno
import threading
from socket import SO_RCVBUF, SOL_SOCKET
from socket import socket as Socket

from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.inputs.osc.address import udp_socket

SYSTEM_BUFFER = 400_000  # bytes; room for a slow frame's worth of small packets
RETRY_SECONDS = 1.0


class PortInUse(UserError):
    pass


class ListeningPort:
    """It retries in a thread, because looking a host's name up can take seconds."""

    def __init__(self, address: str, waits_out: type[UserError] | None) -> None:
        self.socket: Socket | None = None
        self.fault, self._closed = "", threading.Event()
        try:
            self.socket = _listen(address)
        except UserError as error:
            if not (waits_out and isinstance(error, waits_out)):
                raise
            self.fault = str(error)
            threading.Thread(target=self._retry, args=(address,), daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        if self.socket:
            self.socket.close()

    def _retry(self, address: str) -> None:
        while self.fault and not self._closed.wait(RETRY_SECONDS):
            try:
                self.socket, self.fault = _listen(address), ""
            except UserError as error:
                self.fault = str(error)
        if self._closed.is_set():  # it may have been closed while it was opening
            self.close()


def _listen(address: str) -> Socket:
    listener, where = udp_socket(address)
    try:
        listener.setsockopt(SOL_SOCKET, SO_RCVBUF, SYSTEM_BUFFER)
        listener.bind(where)
    except OSError as error:
        listener.close()
        host, port = where[:2]
        if error.errno == errno.EADDRINUSE:
            raise PortInUse(
                _(
                    "Port {port} is in use. Close the program that listens there, or choose "
                    "another."
                ).format(port=port)
            ) from None
        raise UserError(
            _(
                "Cannot listen for OSC on port {port} of {host}: {reason}. "
                "Give one of this machine's own addresses, and a port above 1023."
            ).format(port=port, host=host, reason=error.strerror)
        ) from None
    return listener
