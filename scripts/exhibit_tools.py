"""What the scripts that try an exhibit share, such as a phone with the staff's page open."""

import asyncio
import json
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any

import aiohttp

from pondlight.core.folders import staff_pages_folder
from pondlight.exhibit.pages.pairing import Pairing


class Refused(Exception):
    """The exhibit said no, in these words."""


def megabytes(pid: int | str) -> int:
    """Mapped files are left out: the system drops their pages at will, which would hide a leak."""
    lines = map(str.split, Path(f"/proc/{pid}/status").read_text().splitlines())
    return sum(int(it[1]) for it in lines if it[0] in ("RssAnon:", "RssShmem:", "VmSwap:")) // 1024


def post(port: int, key: str, what: str, phone: int = 1, **fields: object) -> Any:
    """Each `phone` has a loopback address of its own."""
    source = str(IPv4Address("127.0.0.0") + phone), 0
    with closing(HTTPConnection("127.0.0.1", port, 120, source)) as server:
        server.request("POST", f"/api/{what}", json.dumps(fields), {"X-Key": key})
        response = server.getresponse()
        answer = json.load(response)
    if response.status != 200:
        raise Refused(answer["error"])
    return answer


class StaffPhone:
    """Make it before the show starts. `state` is what its page would show."""

    def __init__(self, port: int) -> None:
        pairing = Pairing(staff_pages_folder() / "phones")
        pairing.offer(True)
        self._key, self._port = str(pairing.pair(pairing.code)), port
        self.state: dict[str, Any] = {}
        self.pictures = self.disconnections = 0
        threading.Thread(target=asyncio.run, args=(self._watch(),), daemon=True).start()

    def ask(self, what: str, **fields: object) -> Any:
        return post(self._port, self._key, what, **fields)

    async def _watch(self) -> None:
        async with aiohttp.ClientSession() as session:
            while True:
                with suppress(aiohttp.ClientError, OSError):
                    async with session.ws_connect(f"ws://127.0.0.1:{self._port}/live") as live:
                        await live.send_json({"key": self._key})
                        async for message in live:
                            if message.type == aiohttp.WSMsgType.TEXT:
                                self.state |= (changes := message.json())
                                self.pictures += bool(changes.get("picture"))
                self.state = {}
                self.disconnections += 1
                await asyncio.sleep(0.2)
