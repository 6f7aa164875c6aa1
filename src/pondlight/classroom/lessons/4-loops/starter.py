# Lesson 4: A whole school

from pondlight.classroom import Fish, drop_pellet

my_fish = Fish("Bubbles", size=5, speed=3, colour="orange")


def when_hit(fish, garbage):
    fish.health = fish.health - 10


def when_clicked(x, y):
    drop_pellet(x, y)


def when_eating(fish):
    fish.health = fish.health + 10


# Today's work starts here.
names = ["Pip", "Dot"]
school = []

for name in names:
    friend = Fish(name, size=3, colour="pink")
    school.append(friend)
