# The simple tank, with all of its rules: where the five lessons lead.

import random

from pondlight.classroom import Colour, Fish, drop_pellet

my_fish = Fish("Bubbles", size=6, speed=3, colour="orange", pattern="patches")

sunset = Colour("red").mix("yellow")
rainbow = Fish("Rainbow", size=6, shape="tall", pattern="stripes")
rainbow.cycle_colours(sunset, "yellow", "lime", "cyan", "violet", "pink")

for number in range(12):
    colour = random.choice(["gold", "coral", "pink"])
    tiddler = Fish(size=1 + number / 10, colour=colour, shape="slim", pattern="neon")
    tiddler.follow(my_fish)


class Careful(Fish):
    def act(self):
        danger = self.nearest_garbage()
        if self.distance_to(danger) < 25:
            self.swim_away(danger)
            self.say("Eek!")


dodger = Careful("Dodger", size=4, speed=4, colour="purple", pattern="stripes")


def change_health(fish, amount):
    fish.health = fish.health + amount
    if fish.health < 50:
        fish.bar_colour = "red"
    else:
        fish.bar_colour = "green"


def when_hit(fish, garbage):
    fish.say("Ouch!")
    change_health(fish, -30)


def when_clicked(x, y):
    drop_pellet(x, y)


def when_eating(fish):
    change_health(fish, 20)
