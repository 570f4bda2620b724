"""Compares the steps a second of the Gymnasium example with those of Gymnasium's own LunarLander.

Usage: gym_speed.py BINARY
"""

import sys
import time
from typing import Any

import gymnasium
from gymnasium.vector import VectorEnv
from server import serving
from wayfare_env import LanderVectorEnv

ENVIRONMENTS = 1024
WARM_UP = 60
STEPS = 100


def steps_a_second(env: VectorEnv[Any, Any, Any]) -> float:
    env.reset(seed=0)
    actions = [env.action_space.sample() for _ in range(WARM_UP + STEPS)]
    for action in actions[:WARM_UP]:
        env.step(action)
    began = time.monotonic()
    for action in actions[WARM_UP:]:
        env.step(action)
    return ENVIRONMENTS * STEPS / (time.monotonic() - began)


def main() -> None:
    with serving(sys.argv[1]) as server:
        ours = steps_a_second(LanderVectorEnv(ENVIRONMENTS, server.url))
    theirs = steps_a_second(gymnasium.make_vec("LunarLander-v3", ENVIRONMENTS, vectorization_mode="sync"))
    print(f"{ours:.0f} steps a second, {ours / theirs:.1f} times LunarLander's {theirs:.0f}")


if __name__ == "__main__":
    main()
