"""Wayfare's lander as Gymnasium environments, over `POST /lander/simulate`.

To change the task, pass your own `observe` or `reward`. Each works on all flights at once.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, MultiDiscrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray
from wayfare_client import Client

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Observation = NDArray[np.float32]
Info = dict[str, Any]

DEFAULT_URL = "http://127.0.0.1:8080"
TRAINING_MAPS = [f"hills-{number}" for number in range(1000)]
# An action is a tilt, from -90 to 90 in steps of 15, and a power.
TILTS = np.arange(-90, 91, 15)
POWERS = 5
# The ground's height is kept for each strip of this width.
STRIP = 100


@dataclass(frozen=True)
class Flights:
    """Every array has a row for each flight."""

    state: Floats
    """x, y, h_speed, v_speed, fuel, rotate and power, as the game prints them."""
    pad: Floats
    """left, right and y."""
    skyline: Floats
    """The highest ground in each strip."""
    ended: Flags
    landed: Flags


def observe(flights: Flights) -> Floats:
    """Where the pad is, how high the craft is over the ground between them, and how it moves."""
    x, y, h_speed, v_speed, fuel, rotate, power = flights.state.T
    left, right, pad_y = flights.pad.T
    target = np.clip(x, left + 200, right - 200)
    strips = np.arange(flights.skyline.shape[1])
    first, last = np.minimum(x, target) // STRIP, np.maximum(x, target) // STRIP
    is_between = (strips >= first[:, None]) & (strips <= last[:, None])
    ridge = (flights.skyline * is_between).max(axis=1)
    metres = np.stack([target - x, y - pad_y, y - ridge], axis=1)
    return np.column_stack([metres / 1000, h_speed / 50, v_speed / 50, rotate / 90, power / 4, fuel / 1000])


def reward(before: Flights, after: Flights) -> Floats:
    """A little for each litre saved, much for landing, and a price on how far a crash was from that."""
    x, y, h_speed, v_speed, fuel, rotate, _ = after.state.T
    left, right, pad_y = after.pad.T
    from_pad = np.hypot(x - np.clip(x, left, right), y - pad_y)
    too_fast = np.maximum(np.abs(h_speed) - 20, 0) + np.maximum(np.abs(v_speed) - 40, 0)
    miss = from_pad / 1000 + too_fast / 40 + np.abs(rotate) / 90
    rewards: Floats = (fuel - before.state[:, 4]) / 5000 + after.landed - miss * after.ended
    return rewards


def skyline_of(surface: list[list[int]]) -> Floats:
    points = np.array(surface)
    along = np.linspace(0, len(points) - 1, 5000)
    x, y = (np.interp(along, np.arange(len(points)), points[:, axis]) for axis in (0, 1))
    skyline = np.zeros(7000 // STRIP)
    np.maximum.at(skyline, (x // STRIP).astype(int), y)
    return skyline


class LanderVectorEnv(VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
    """Up to 10,000 flights, stepped by one request. A flight that has ended starts afresh at its next step."""

    def __init__(
        self,
        num_envs: int,
        url: str = DEFAULT_URL,
        maps: Sequence[str] = TRAINING_MAPS,
        turns_per_step: int = 1,
        observe: Callable[[Flights], Floats] = observe,
        reward: Callable[[Flights, Flights], Floats] = reward,
    ) -> None:
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = num_envs
        self.client = Client(url)
        self.maps = maps
        self.turns_per_step = turns_per_step
        self.observe = observe
        self.reward = reward
        self.known_maps: dict[str, Info] = {}
        self._start([maps[0]] * num_envs)

        self.single_action_space = MultiDiscrete([len(TILTS), POWERS])
        self.single_observation_space = Box(-100, 100, observe(self.flights).shape[1:], np.float32)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """`options={"maps": names}` chooses each flight's map."""
        super().reset(seed=seed)
        self._start((options or {}).get("maps") or [self._any_map() for _ in range(self.num_envs)])
        return self._observation(), {}

    def step(self, actions: NDArray[np.int64]) -> tuple[Observation, Floats, Flags, Flags, Info]:
        before = self.flights
        tilts, powers = TILTS[actions[:, 0]].tolist(), actions[:, 1].tolist()
        for setup, tilt, power in zip(self.setups, tilts, powers, strict=True):
            setup["commands"] = [{"rotate": tilt, "power": power}] * self.turns_per_step
        pad, skyline = before.pad.copy(), before.skyline.copy()
        for index in np.flatnonzero(before.ended):
            fresh = self._map(self._any_map())
            self.setups[index] = {"scenario": fresh["name"], "commands": []}
            pad[index], skyline[index] = fresh["pad"], fresh["skyline"]

        self._fly(pad, skyline)
        rewards = np.where(before.ended, 0, self.reward(before, self.flights))
        never = np.zeros(self.num_envs, bool)
        info = {"landed": self.flights.landed, "_landed": ~never}
        return self._observation(), rewards, self.flights.ended, never, info

    def close_extras(self, **kwargs: Any) -> None:
        self.client.connection.close()

    def _start(self, names: Sequence[str]) -> None:
        self.setups: list[Info] = [{"scenario": name, "commands": []} for name in names]
        maps = [self._map(name) for name in names]
        self._fly(np.array([each["pad"] for each in maps]), np.array([each["skyline"] for each in maps]))

    def _fly(self, pad: Floats, skyline: Floats) -> None:
        results = self.client.call("/lander/simulate", {"flights": self.setups})["results"]
        for setup, result in zip(self.setups, results, strict=True):
            setup["state"] = result["state"]
            setup["exact"] = result["exact"]
        state = np.array([tuple(result["state"].values()) for result in results], float)
        status = np.array([result["status"] for result in results])
        self.flights = Flights(state, pad, skyline, ended=status != "flying", landed=status == "landed")

    def _observation(self) -> Observation:
        return self.observe(self.flights).clip(-100, 100).astype(np.float32)

    def _any_map(self) -> str:
        return self.maps[int(self.np_random.integers(len(self.maps)))]

    def _map(self, name: str) -> Info:
        if name not in self.known_maps:
            scenario = self.client.call(f"/lander/scenarios/{name}")
            pad = [float(scenario["pads"][0][key]) for key in ("left", "right", "y")]
            self.known_maps[name] = {"name": name, "pad": pad, "skyline": skyline_of(scenario["surface"])}
        return self.known_maps[name]


class LanderEnv(gymnasium.Env[Observation, NDArray[np.int64]]):
    """One flight at a time. It takes the same options as `LanderVectorEnv`."""

    def __init__(self, url: str = DEFAULT_URL, **options: Any) -> None:
        self.one = LanderVectorEnv(1, url, **options)
        self.action_space = self.one.single_action_space
        self.observation_space = self.one.single_observation_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self.one.np_random = self.np_random
        return self.one.reset(options=options)[0][0], {}

    def step(self, action: NDArray[np.int64]) -> tuple[Observation, float, bool, bool, Info]:
        observations, rewards, ended, _, info = self.one.step(np.asarray(action)[None])
        return observations[0], float(rewards[0]), bool(ended[0]), False, {"landed": bool(info["landed"][0])}

    def close(self) -> None:
        self.one.close()
