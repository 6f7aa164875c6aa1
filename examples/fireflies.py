"""A thousand fireflies follow your hands, or the mouse."""

from pondlight import Flock, run

flies = Flock.scattered(1000, max_speed=600, alignment=0)

def update(world):
    flutter = world.rng.normal(0, 5000, flies.positions.shape)
    flies.step(4 * flies.follow(world.pointers) + flutter)

def draw(screen):
    screen.clear("#04102a")
    screen.circles(flies.positions, radius=5, color="#ffc040", glow=1)

run()
