"""A thousand fireflies follow your hands, or the mouse."""

from pondlight import Flock, run

flies = Flock.scattered(1000, max_speed=300, separation_radius=60, alignment=0.2)

def update(world):
    flies.step(2 * flies.follow(world.pointers))

def draw(screen):
    screen.clear("#04102a")
    screen.circles(flies.positions, radius=5, color="#ffc040", glow=1)

run()
