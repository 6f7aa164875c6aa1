# Lesson 3: Feeding time
# Click in the tank, and see what happens.

from pondlight.classroom import Fish, drop_pellet

my_fish = Fish("Bubbles", size=5, speed=3, colour="orange")
my_fish.health = 40


def when_hit(fish, garbage):
    fish.health = fish.health - 10


def when_clicked(x, y):
    print("You clicked at", x, y)
    drop_pellet(20, 0)
