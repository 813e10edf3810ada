"""The built-in chains."""

# From David Silver's lectures on reinforcement learning.
STUDENT = """\
Class 1, Class 2, 0.5, -2
Class 1, Facebook, 0.5, -2
Class 2, Class 3, 0.8, -2
Class 2, Sleep, 0.2, -2
Class 3, Pass, 0.6, -2
Class 3, Pub, 0.4, -2
Pass, Sleep, 1, 10
Pub, Class 1, 0.2, 1
Pub, Class 2, 0.4, 1
Pub, Class 3, 0.4, 1
Facebook, Facebook, 0.9, -1
Facebook, Class 1, 0.1, -1"""

# Sutton & Barto's Example 6.1. A reward is the minutes that a leg takes.
DRIVE_HOME = """\
Office, Car, 1, 5
Car, Highway exit, 1, 15
Highway exit, Behind truck, 1, 10
Behind truck, Home street, 1, 10
Home street, Home, 1, 3"""
DRIVE_GUESSES = "30, 35, 15, 10, 3"

# Up, along the cliff's edge and down to the goal. Above the cliff, one step in ten goes down instead.
CLIFF_EDGE = "\n".join(
    [
        "Start, E1, 1, -1",
        "E1, E2, 1, -1",
        *(f"E{k}, E{k + 1}, 0.9, -1\nE{k}, Start, 0.1, -100" for k in range(2, 12)),
        "E12, Goal, 1, -1",
    ]
)
