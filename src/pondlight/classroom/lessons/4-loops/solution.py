# Lesson 4: A whole school

from pondlight.classroom import Fish, drop_pellet

my_fish = Fish("Bubbles", size=5, speed=3, colour="orange")


def when_hit(fish, garbage):
    fish.health = fish.health - 10


def when_clicked(x, y):
    drop_pellet(x, y)


def when_eating(fish):
    fish.health = fish.health + 10


names = ["Pip", "Dot", "Kit", "Mo", "Zed"]
school = []

for name in names:
    friend = Fish(name, size=3, colour="pink")
    school.append(friend)

for number in range(20):
    tiddler = Fish(size=1, colour="cyan", shape="slim")
    school.append(tiddler)

for fish in school:
    fish.follow(my_fish)
