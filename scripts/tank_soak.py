"""Leave 20 tanks to their feeders for an hour each: `python scripts/tank_soak.py`.

Exits with 1 unless at least 18 hold 10 to 80 fish throughout.
"""

import sys

from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.core.world import STEPS_PER_SECOND
from pondlight.scenes import SCENES


def holds(seed: int) -> bool:
    scene = SCENES["tank"]
    session, counts = Session(RunConfig(scene, scene.settings(), seed)), []
    for _ in range(3600):
        for _ in range(STEPS_PER_SECOND):
            session.step()
        counts.append(session.world.stats()["alive"])
    deaths = session.world.stats()["deaths"]
    print(f"seed {seed:2}: {min(counts)} to {max(counts)} fish, deaths {deaths}", flush=True)
    return 10 <= min(counts) <= max(counts) <= 80


if __name__ == "__main__":
    held = sum(map(holds, range(1, 21)))
    print(f"{held} of 20 held 10 to 80 fish")
    sys.exit(held < 18)
