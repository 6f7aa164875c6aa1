# Lesson 2: Garbage hurts

from pondlight.classroom import Fish

my_fish = Fish("Bubbles", size=5, speed=3, colour="orange")


def when_hit(fish, garbage):
    fish.say("Ouch!")

    if garbage == "can":
        fish.health = fish.health - 20
    elif garbage == "bottle":
        fish.health = fish.health - 10
    else:
        fish.health = fish.health - 15

    if fish.health < 50:
        fish.bar_colour = "red"

    if fish.health < 30:
        fish.say("Help!")
