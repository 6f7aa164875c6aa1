# Lesson 5: A mind of its own

from pondlight.classroom import Colour, Fish, drop_pellet, mouse

my_fish = Fish("Bubbles", size=5, speed=3, colour="orange")


def when_hit(fish, garbage):
    fish.health = fish.health - 10


def when_clicked(x, y):
    drop_pellet(x, y)


def when_eating(fish):
    fish.health = fish.health + 10


sun = Colour("yellow")
sea = Colour("blue")
leaf = sun.mix(sea)

painted = Fish("Splash", size=5, colour=leaf, shape="tall")
my_fish.cycle_colours(sun, leaf, sea)


class Nosy(Fish):
    def act(self):
        if self.distance_to(mouse) < 40:
            self.swim_to(mouse)


snoop = Nosy("Snoop", colour="purple")


class Careful(Fish):
    def act(self):
        danger = self.nearest_garbage()
        if self.distance_to(danger) < 30:
            self.swim_away(danger)
            self.say("Eek!")


dodger = Careful("Dodger", speed=6, colour="red", pattern="stripes")
