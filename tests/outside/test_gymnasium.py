"""The Gymnasium example."""

import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.request import urlopen

import gymnasium
import learn
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector
from wayfare_env import LanderEnv, LanderVectorEnv
from wayfare_render import CRAFT, FLAME, GROUND, PAD, SKY

ID = "WayfareLander-v0"


@pytest.mark.filterwarnings("error::UserWarning")
def test_the_environment_passes_gymnasiums_own_checker(server):
    check_env(gymnasium.make(ID, url=server.url, render_mode="rgb_array").unwrapped)


@pytest.mark.parametrize("mode", list(AutoresetMode))
def test_the_vector_acts_as_gymnasiums_own_vector_of_single_environments(server, mode):
    options = {"url": server.url, "max_episode_steps": 9, "turns_per_step": 4}
    ours = gymnasium.make_vec(ID, 5, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(ID, 5, "sync", vector_kwargs={"autoreset_mode": mode}, **options)
    assert isinstance(ours, LanderVectorEnv)
    for seed in 7, [5, 4, 3, 2, 1]:
        assert data_equivalence(ours.reset(seed=seed), theirs.reset(seed=seed))
    ours.action_space.seed(0)
    endings = set()
    for _ in range(60):
        actions = ours.action_space.sample()
        step = ours.step(actions)
        expected = theirs.step(actions)
        assert data_equivalence(step[:4], expected[:4])
        assert data_equivalence({key: step[4][key] for key in expected[4]}, expected[4])
        _, _, terminated, truncated, _ = step
        endings |= set(zip(terminated.tolist(), truncated.tolist(), strict=True))
        mask = terminated | truncated
        if mode == AutoresetMode.DISABLED and mask.any():
            assert data_equivalence(
                ours.reset(options={"reset_mask": mask}), theirs.reset(options={"reset_mask": mask})
            )
    assert {(True, False), (False, True)} <= endings


def test_mistaken_calls_are_refused_by_name(server):
    env = LanderVectorEnv(2, server.url, max_episode_steps=1, autoreset_mode=AutoresetMode.DISABLED)
    for arguments, name in [
        ({"options": {"reset_mask": np.array([0, 1])}}, "reset_mask"),
        ({"options": {"maps": ["hills-1"]}}, "maps"),
        ({"seed": [1, 2, 3]}, "seed"),
    ]:
        with pytest.raises(ValueError, match=name):
            env.reset(**arguments)
    with pytest.raises(ValueError, match="action"):
        env.step([[-1, 0], [0, 0]])
    env.step([[6, 0], [6, 0]])
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step([[6, 0], [6, 0]])


def test_a_frame_shows_the_ground_the_pad_and_the_craft(server):
    env = gymnasium.make_vec(ID, 2, url=server.url, maps=["episode-1"], render_mode="rgb_array")
    env.reset()
    env.step([[6, 4], [6, 0]])
    burning, coasting = env.render()
    for x, y, colour in (500, 50, GROUND), (2500, 90, PAD), (500, 2000, SKY), (2500, 2540, CRAFT), (2500, 2485, FLAME):
        assert tuple(burning[299 - y // 10, x // 10]) == colour
    assert not (coasting == FLAME).all(axis=2).any()


def test_a_training_loop_with_the_standard_wrappers_learns_when_to_burn(server):
    """Each flight burns once it falls faster than its own threshold. The best thresholds breed."""
    env = gymnasium.make_vec(ID, 32, url=server.url, maps=["episode-1"], max_episode_steps=120)
    env = vector.RecordEpisodeStatistics(env)
    env = vector.TransformObservation(env, lambda observations: observations.clip(-5, 5))
    env = vector.NormalizeReward(vector.ClipReward(env, -5, 5))
    random = np.random.default_rng(0)
    thresholds = random.uniform(-2, 0.5, env.num_envs)
    mean_returns = []
    for _ in range(4):
        observations, _ = env.reset(seed=0)
        returns = np.full(env.num_envs, np.nan)
        while np.isnan(returns).any():
            power = np.where(observations[:, 4] < thresholds, 4, 2)
            observations, _, _, _, info = env.step(np.column_stack([np.full(env.num_envs, 6), power]))
            if "episode" in info:
                returns = np.where(info["_episode"] & np.isnan(returns), info["episode"]["r"], returns)
        mean_returns.append(returns.mean())
        best = thresholds[returns.argsort()[-8:]]
        thresholds = random.normal(best.mean(), best.std(), env.num_envs)
    assert mean_returns[0] < 0.3
    assert mean_returns[-1] > 0.7, mean_returns


def test_a_vector_of_flights_matches_one_and_starts_afresh_after_each_ends(server):
    many = LanderVectorEnv(3, server.url, maps=["episode-1"], reward=lambda before, after: after.state[:, 3])
    one = LanderEnv(server.url, maps=["episode-1"])
    first, _ = many.reset(seed=0)
    one.reset(seed=0)
    coast = np.array([6, 0])
    for turn in range(1, 37):
        observations, rewards, ended, _, _ = many.step(np.tile(coast, (3, 1)))
        assert (observations == one.step(coast)[0]).all()
        assert ended.tolist() == [turn == 36] * 3
    assert rewards.tolist() == [-134] * 3

    observations, rewards, ended, _, _ = many.step(np.tile(coast, (3, 1)))
    assert (observations == first).all()
    assert not rewards.any()
    assert not ended.any()


def test_the_script_learns(server, capsys):
    learn.main(server.url, "12")
    rates = [int(rate) for rate in re.findall(r"(\d+)%", capsys.readouterr().out)]
    assert rates[0] < 10
    assert rates[-1] > 40, rates


def test_a_base_urls_path_is_kept(server):
    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            if not self.path.startswith("/wayfare/"):
                return self.send_error(404)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            with urlopen(server.url + self.path.removeprefix("/wayfare"), body or None) as answer:
                self.send_response(200)
                self.end_headers()
                return self.wfile.write(answer.read())

        do_POST = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        Thread(target=proxy.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{proxy.server_port}"
        direct = LanderEnv(server.url)
        for path in "/wayfare", "/wayfare/":
            env = LanderEnv(url + path)
            assert (env.reset(seed=1)[0] == direct.reset(seed=1)[0]).all()
            assert (env.step([6, 4])[0] == direct.step([6, 4])[0]).all()
        with pytest.raises(RuntimeError, match="404"):
            LanderEnv(url)
        proxy.shutdown()


def test_maps_are_given_as_the_referee_takes_them(server, tmp_path):
    own = {"surface": [[0, 50], [2000, 300], [3500, 300], [7000, 50]], "state": {"x": 2500, "y": 900, "fuel": 77}}
    (tmp_path / "own.txt").write_text("2\n0 100\n6999 100\n500 2000 0 0 33 0 0\n")
    for maps, fuels in [("episode-1", {500}), (own, {77}), ([own, tmp_path], {77, 33}), (f"{tmp_path}/own.txt", {33})]:
        env = gymnasium.make_vec(ID, 20, url=server.url, maps=maps)
        env.reset(seed=0)
        assert set(env.step([[6, 0]] * 20)[4]["fuel"]) == fuels
    assert LanderVectorEnv(1, server.url, maps=["hills-0..2", "cave-1"]).maps == [
        "hills-0",
        "hills-1",
        "hills-2",
        "cave-1",
    ]


def test_a_flight_with_no_step_limit_ends_with_its_status_reasons_and_fuel(server):
    options = {"url": server.url, "maps": "episode-1", "max_episode_steps": -1}
    one, many = gymnasium.make(ID, **options), gymnasium.make_vec(ID, 1, **options)
    one.reset()
    many.reset()
    for _ in range(36):
        *_, info = one.step([6, 0])
        *_, truncated, infos = many.step([[6, 0]])
        assert not truncated.any()
    assert info == {"landed": False, "status": "crashed", "reasons": ["too_fast_vertically"], "fuel": 500}
    assert {key: infos[key][0] for key in info} == info
