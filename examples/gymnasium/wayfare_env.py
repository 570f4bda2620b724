"""Wayfare's lander as Gymnasium environments, over `POST /lander/simulate`.

Importing this registers them, so that `gymnasium.make` and `make_vec` know `WayfareLander-v0`.

To change the task, pass your own `observe` or `reward`. Each works on all flights at once.
"""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, MultiDiscrete
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray
from wayfare_client import Client
from wayfare_maps import STRIP, Floats, Map, MapSources, expand
from wayfare_render import Image, draw_map, with_craft

Flags = NDArray[np.bool_]
Observation = NDArray[np.float32]
Info = dict[str, Any]

DEFAULT_URL = "http://127.0.0.1:8080"
TRAINING_MAPS = [f"hills-{number}" for number in range(1000)]
# An action is a tilt, from -90 to 90 in steps of 15, and a power.
TILTS = np.arange(-90, 91, 15)
POWERS = 5
RENDERING: Info = {"render_modes": ["rgb_array"], "render_fps": 15}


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


class LanderVectorEnv(VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
    """Up to 10,000 flights, stepped by one request. It acts as a `SyncVectorEnv` of `LanderEnv`s would."""

    def __init__(
        self,
        num_envs: int,
        url: str = DEFAULT_URL,
        maps: MapSources = TRAINING_MAPS,
        turns_per_step: int = 1,
        observe: Callable[[Flights], Floats] = observe,
        reward: Callable[[Flights, Flights], Floats] = reward,
        *,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *RENDERING["render_modes"]):
            raise ValueError(f"render_mode is None or 'rgb_array', not {render_mode!r}.")
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**RENDERING, "autoreset_mode": self.autoreset_mode}
        self.render_mode = render_mode
        self.num_envs = num_envs
        self.client = Client(url)
        self.maps = expand(maps)
        if not self.maps:
            raise ValueError(f"maps has no map: {maps!r}.")
        self.turns_per_step = turns_per_step
        # To Gymnasium, -1 means no limit.
        self.max_episode_steps = np.inf if max_episode_steps in (None, 0, -1) else max_episode_steps
        self.observe = observe
        self.reward = reward
        self.known_maps: dict[str | bytes, Map] = {}
        self.generators = [np_random()[0] for _ in range(num_envs)]

        first = self._map(self.maps[0])
        self.current_maps = [first] * num_envs
        self.setups: list[Info] = [dict(first.setup) for _ in range(num_envs)]
        self.status, self.reasons = np.full(num_envs, None), np.full(num_envs, None)
        self.steps = np.zeros(num_envs, int)
        self.awaits_reset = np.zeros(num_envs, bool)
        state, pad, skyline = (np.tile(row, (num_envs, 1)) for row in (first.start, first.pad, first.skyline))
        self.flights = Flights(state, pad, skyline, np.zeros(num_envs, bool), np.zeros(num_envs, bool))

        self.single_action_space = MultiDiscrete([len(TILTS), POWERS])
        self.single_observation_space = Box(-100, 100, observe(self.flights).shape[1:], np.float32)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: Info | None = None,
    ) -> tuple[Observation, Info]:
        """`options` may have a `reset_mask` of the flights to reset, and `maps` with one for each flight."""
        options = options or {}
        if seed is None or isinstance(seed, int):
            super().reset(seed=seed)
            seed = [None if seed is None else seed + index for index in range(self.num_envs)]
        mask = np.asarray(options.get("reset_mask", np.ones(self.num_envs, bool)))
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise ValueError(f"reset_mask must have a bool for each of the {self.num_envs} flights.")
        maps = expand(options["maps"]) if "maps" in options else None
        for name, values in ("seed", seed), ("maps", maps):
            if values is not None and len(values) != self.num_envs:
                raise ValueError(f"{name} has {len(values)} items, and there are {self.num_envs} flights.")

        for index in np.flatnonzero(mask).tolist():
            if seed[index] is not None:
                self.generators[index], _ = np_random(seed[index])
        self._restart(mask, maps)
        return self._observation(), {}

    def step(self, actions: NDArray[np.int64]) -> tuple[Observation, Floats, Flags, Flags, Info]:
        actions = np.asarray(actions)
        if not self.action_space.contains(actions):
            raise ValueError(f"Each flight's action must be in {self.single_action_space}.")
        is_flown = ~self.awaits_reset
        if not is_flown.all():
            if self.autoreset_mode == AutoresetMode.DISABLED:
                raise gymnasium.error.ResetNeeded("A flight has ended. Reset it with options={'reset_mask': ...}.")
            self._restart(~is_flown)

        before = self.flights
        self._fly(actions, is_flown)
        self.steps += is_flown
        rewards = np.where(is_flown, self.reward(before, self.flights), 0)
        terminated = self.flights.ended.copy()
        truncated = self.steps >= self.max_episode_steps
        self.awaits_reset = terminated | truncated
        restarts_now = self.autoreset_mode == AutoresetMode.SAME_STEP and self.awaits_reset.any()
        info = self._restart_at_once() if restarts_now else self._info(is_flown)
        return self._observation(), rewards, terminated, truncated, info

    def render(self) -> tuple[Image, ...] | None:
        if self.render_mode is None:
            return None
        flights = zip(self.current_maps, self.flights.state, strict=True)
        return tuple(with_craft(picture_of(each), state) for each, state in flights)

    def close_extras(self, **kwargs: Any) -> None:
        self.client.connection.close()

    def _restart(self, mask: Flags, maps: Sequence[str | bytes] | None = None) -> None:
        """It leaves the earlier `flights` as they were, since a `reward` or `observe` may have kept them."""
        self.flights = flights = deepcopy(self.flights)
        for index in np.flatnonzero(mask).tolist():
            source = self.maps[int(self.generators[index].integers(len(self.maps)))] if maps is None else maps[index]
            self.current_maps[index] = fresh = self._map(source)
            self.setups[index] = dict(fresh.setup)
            flights.state[index], flights.pad[index], flights.skyline[index] = (
                fresh.start,
                fresh.pad,
                fresh.skyline,
            )
        flights.ended[mask] = flights.landed[mask] = False
        self.steps[mask] = 0
        self.awaits_reset = self.awaits_reset & ~mask

    def _info(self, mask: Flags) -> Info:
        """How the flights in `mask` stand, with Gymnasium's mask beside each key."""
        info = {
            "landed": self.flights.landed & mask,
            "fuel": self.flights.state[:, 4].astype(int) * mask,
        }
        for key, values in ("status", self.status), ("reasons", self.reasons):
            info[key] = values.copy()
            info[key][~mask] = None
        return info | {f"_{key}": mask for key in info}

    def _restart_at_once(self) -> Info:
        """Returns the step's info, which has how the restarted flights ended."""
        mask, observations = self.awaits_reset, self._observation()
        final_observations = np.full(self.num_envs, None)
        for index in np.flatnonzero(mask).tolist():
            final_observations[index] = observations[index]
        final_info = self._info(mask)
        self._restart(mask)
        info: Info = {
            "final_obs": final_observations,
            "_final_obs": mask,
            "final_info": final_info,
            "_final_info": mask,
        }
        return info | self._info(~mask)

    def _fly(self, actions: NDArray[np.int64], is_flown: Flags) -> None:
        tilts, powers = TILTS[actions[:, 0]].tolist(), actions[:, 1].tolist()
        turns = (is_flown * self.turns_per_step).tolist()
        for setup, tilt, power, count in zip(self.setups, tilts, powers, turns, strict=True):
            setup["commands"] = [{"rotate": tilt, "power": power}] * count
        results = self.client.call("/lander/simulate", {"flights": self.setups})["results"]
        for setup, result in zip(self.setups, results, strict=True):
            setup["state"] = result["state"]
            setup["exact"] = result["exact"]
        state = np.array([tuple(result["state"].values()) for result in results], float)
        self.status = status = np.array([result["status"] for result in results], object)
        # Keeping every flight's own empty list would slow the garbage collector down.
        self.reasons.fill([])
        for index in np.flatnonzero(status == "crashed").tolist():
            self.reasons[index] = results[index]["reasons"]
        self.flights = replace(
            self.flights,
            state=state,
            ended=status != "flying",
            landed=status == "landed",
        )

    def _observation(self) -> Observation:
        return self.observe(self.flights).clip(-100, 100).astype(np.float32)

    def _map(self, source: str | bytes) -> Map:
        if source not in self.known_maps:
            self.known_maps[source] = Map(source, self.client)
        return self.known_maps[source]


@lru_cache(maxsize=64)
def picture_of(scenario: Map) -> Image:
    return draw_map(scenario.surface, scenario.pad)


class LanderEnv(gymnasium.Env[Observation, NDArray[np.int64]]):
    """One flight at a time. It takes the same options as `LanderVectorEnv`."""

    metadata = RENDERING

    def __init__(self, url: str = DEFAULT_URL, **options: Any) -> None:
        self.one = LanderVectorEnv(1, url, **options)
        self.render_mode = self.one.render_mode
        self.action_space = self.one.single_action_space
        self.observation_space = self.one.single_observation_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self.one.generators = [self.np_random]
        return self.one.reset(options=options)[0][0], {}

    def step(self, action: NDArray[np.int64]) -> tuple[Observation, float, bool, bool, Info]:
        observations, rewards, terminated, truncated, info = self.one.step(np.asarray(action)[None])
        own = {key: values.tolist()[0] for key, values in info.items() if not key.startswith("_")}
        return (
            observations[0],
            float(rewards[0]),
            bool(terminated[0]),
            bool(truncated[0]),
            own,
        )

    def render(self) -> Image | None:
        frames = self.one.render()
        return frames[0] if frames else None

    def close(self) -> None:
        self.one.close()


gymnasium.register(
    "WayfareLander-v0",
    f"{__name__}:LanderEnv",
    vector_entry_point=f"{__name__}:LanderVectorEnv",
    max_episode_steps=1000,
)
