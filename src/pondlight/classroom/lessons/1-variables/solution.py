# Lesson 1: My fish

from pondlight.classroom import Fish

name = "Bubbles"
size = 6
speed = 4
colour = "orange"

my_fish = Fish(name, size, speed, colour)
my_fish.pattern = "patches"

baby_name = "Baby " + name
baby_size = size / 2
baby = Fish(baby_name, baby_size, speed, colour)
baby.follow(my_fish)
