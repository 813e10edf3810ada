"""Learning state values: worlds, episodes, methods, experiments and exact answers."""
