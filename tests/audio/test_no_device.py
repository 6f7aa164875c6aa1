import subprocess
import sys

from helpers import environment

LOOKS = """
import os
os.environ.update(SDL_AUDIODRIVER="alsa", AUDIODEV="unplugged")
from pondlight.audio.speaker import Speaker
speaker, sizes = Speaker(), []
for looks in 5, 200:
    for _look in range(looks):
        speaker.open()
    sizes.append(int(open("/proc/self/statm").read().split()[5]) * os.sysconf("SC_PAGE_SIZE"))
print(speaker.works, (sizes[1] - sizes[0]) // 1000)
"""


def test_looking_again_and_again_for_a_sound_device_takes_no_memory():
    said = subprocess.check_output([sys.executable, "-c", LOOKS], env=environment(), text=True)
    works, kilobytes = said.split()[-2:]
    assert works == "False" and int(kilobytes) < 2000
