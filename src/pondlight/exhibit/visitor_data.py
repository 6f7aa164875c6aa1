"""What visitors leave behind in a show's folder, such as films, and deleting it."""

from collections import defaultdict
from contextlib import suppress

from pondlight.app.keeping import Album
from pondlight.exhibit.programme import Programme
from pondlight.scenes import SCENES


def stored_albums(programme: Programme) -> dict[str, list[Album]]:
    """Return them by kind, as in "films", also for scenes that have left the playlist."""
    scenes = SCENES | {act.scene.name: act.scene for act in programme.acts}
    albums = defaultdict(list)
    with suppress(OSError):
        for folder in sorted(programme.folder.iterdir()):
            scene = scenes.get(folder.name.rpartition("-")[0])
            if scene and scene.keepsakes and (album := Album(scene, folder)).files():
                albums[album.kind.name].append(album)
    return albums
