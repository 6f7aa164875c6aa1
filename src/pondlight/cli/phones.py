"""Makes the source that phones play through."""

import sys

from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.core.scene import Scene
from pondlight.inputs.phones import Phones, Server

HIGHEST_PORT = 65535


def phones_for(scene: Scene, host: str = "", port: int | None = None) -> Phones:
    def serve(phones: Phones) -> Server:
        from pondlight.web.addresses import EVERYWHERE
        from pondlight.web.phones.server import PhoneServer

        return PhoneServer(phones, host or EVERYWHERE, port)

    return Phones(scene, serve)


def phones_address(name: str) -> tuple[str, int | None]:
    """`name` is phones, phones:HOST or phones:HOST:PORT."""
    _word, host, port = (*name.split(":", 2), "", "")[:3]
    if host.isdecimal() or (port and not (port.isdecimal() and int(port) <= HIGHEST_PORT)):
        words = _('There is no source "{name}". Give phones, or phones:HOST:PORT.')
        raise UserError(words.format(name=name))
    return host, int(port) if port else None


def invited(name: str, scene: Scene) -> Phones:
    phones = phones_for(scene, *phones_address(name))
    phones.invite()
    print(phones.link, file=sys.stderr, flush=True)
    return phones
