# Lesson 5: A mind of its own

from pondlight.classroom import Colour, Fish, drop_pellet, mouse

my_fish = Fish("Bubbles", size=5, speed=3, colour="orange")


def when_hit(fish, garbage):
    fish.health = fish.health - 10


def when_clicked(x, y):
    drop_pellet(x, y)


def when_eating(fish):
    fish.health = fish.health + 10


# Today's work starts here.
sun = Colour("yellow")
sea = Colour("blue")

painted = Fish("Splash", size=5, colour=sun, shape="tall")


class Nosy(Fish):
    def act(self):
        if self.distance_to(mouse) < 40:
            self.swim_to(mouse)
