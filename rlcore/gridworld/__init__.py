"""Learning to act on a grid: maps, agents, training and exact yardsticks."""
