"""`python -m rlcore.warm_up` compiles every kernel into numba's cache on disk."""

import os

import rlcore as rl


def warm_up() -> None:
    methods: list[rl.Method] = [rl.MonteCarlo(), rl.NStepTD(), rl.TDLambda(), rl.LambdaReturn(), rl.BatchTD()]
    rl.sweep(rl.RandomWalk(), methods, runs=1, episodes=1)
    rl.compare_agents(rl.Grid.cliff(), [rl.Sarsa(), rl.NStepSarsa(), rl.SarsaLambda()], runs=1, episodes=1)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(19)
    warm_up()
