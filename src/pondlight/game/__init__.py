"""What games share. Like a world, none of it knows of a window, GL, a camera or a clock.

A `Game` (in `phases`) goes from lobby to countdown, play, result and rematch. Its `seats` say who
plays, and on what. A `cursor` follows a mouse, a stick or a hand, a `camera` maps between the stage
and three dimensions, and a `tutorial` takes a new player through one lesson at a time.
`bots` has what computer players share.
"""
