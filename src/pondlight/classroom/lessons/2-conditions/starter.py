# Lesson 2: Garbage hurts
# Right-click in the tank to drop garbage. Press R to start again.

from pondlight.classroom import Fish

my_fish = Fish("Bubbles", size=5, speed=3, colour="orange")


# The tank runs the pushed-in lines each time garbage hits a fish.
def when_hit(fish, garbage):
    fish.say("Ouch!")

    if garbage == "can":
        fish.health = fish.health - 2
