"""Learns to land by the cross-entropy method, and prints its landing rate on maps that it never trains on.

Usage: learn.py [URL [GENERATIONS]]
"""

import sys

import numpy as np
from numpy.typing import NDArray
from wayfare_env import DEFAULT_URL, TILTS, TRAINING_MAPS, LanderVectorEnv, Observation
from wayfare_maps import Floats

POLICIES = 64
MAPS_EACH = 8
ELITE = 10
TURNS_PER_STEP = 3
MOST_STEPS = 70
UNSEEN_MAPS = [f"hills-{number}" for number in range(1000, 1000 + POLICIES * MAPS_EACH)]


def features(observations: Observation) -> Floats:
    """The tilt depends on what changes sign in a mirror, and the power on what does not."""
    to_pad, _, over_ridge, h_speed, v_speed, *_ = observations.T
    aside = np.tanh(4 * np.abs(to_pad))
    high = np.tanh(2 * over_ridge)
    for_tilt = [
        np.tanh(to_pad),
        np.tanh(4 * to_pad),
        h_speed,
        h_speed * aside,
        h_speed * high,
    ]
    for_power = [np.ones_like(aside), v_speed, aside, high, np.abs(h_speed)]
    return np.array([for_tilt, for_power], float).transpose(2, 0, 1)


def act(weights: Floats, observations: Observation) -> NDArray[np.int64]:
    tilt, power = (weights * features(observations)).sum(axis=2).T
    upright = len(TILTS) // 2
    return np.column_stack([upright + np.round(3 * np.tanh(tilt)), np.round(3 + power).clip(0, 4)]).astype(np.int64)


def fly(env: LanderVectorEnv, weights: Floats, maps: list[str]) -> tuple[Floats, float]:
    """Returns each flight's return, and the share that landed."""
    observations, _ = env.reset(options={"maps": maps})
    returns = np.zeros(env.num_envs)
    flying = np.ones(env.num_envs, bool)
    landings = 0
    for _ in range(MOST_STEPS):
        observations, rewards, ended, _, info = env.step(act(weights, observations))
        returns += rewards * flying
        landings += np.sum(info["landed"] & flying)
        flying &= ~ended
        if not flying.any():
            break
    # Hovering must not be a way to escape the price of a crash.
    return returns - 2 * flying, landings / env.num_envs


def main(url: str = DEFAULT_URL, generations: str = "20") -> None:
    random = np.random.default_rng(0)
    env = LanderVectorEnv(POLICIES * MAPS_EACH, url, turns_per_step=TURNS_PER_STEP)
    mean = np.zeros((2, 5))
    spread = np.full_like(mean, 2)
    for generation in range(int(generations) + 1):
        if generation % 2 == 0:
            _, rate = fly(env, mean[None], UNSEEN_MAPS)
            print(f"generation {generation}: lands {rate:.0%} of unseen maps", flush=True)
        policies = random.normal(mean, spread, (POLICIES, *mean.shape))
        maps = random.choice(TRAINING_MAPS, MAPS_EACH).tolist()
        returns, _ = fly(env, policies.repeat(MAPS_EACH, axis=0), maps * POLICIES)
        elite = policies[returns.reshape(POLICIES, MAPS_EACH).mean(axis=1).argsort()[-ELITE:]]
        mean = elite.mean(axis=0)
        spread = elite.std(axis=0) + 0.2


if __name__ == "__main__":
    main(*sys.argv[1:])
