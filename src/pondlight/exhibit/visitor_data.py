"""What visitors leave behind in a show's folder, such as films, and deleting it."""

from collections import defaultdict
from contextlib import suppress

from pondlight.app.persistence.collections import CollectionStore
from pondlight.exhibit.programme import Programme
from pondlight.scenes import SCENES


def stored_collections(programme: Programme) -> dict[str, list[CollectionStore]]:
    """Return them by kind, as in "films", also for scenes that have left the playlist."""
    scenes = SCENES | {act.scene.name: act.scene for act in programme.acts}
    collections = defaultdict(list)
    with suppress(OSError):
        for folder in sorted(programme.folder.iterdir()):
            scene = scenes.get(folder.name.rpartition("-")[0])
            if scene and scene.keepsakes and (collection := CollectionStore(scene, folder)).files():
                collections[collection.kind.name].append(collection)
    return collections
