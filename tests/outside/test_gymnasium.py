"""The Gymnasium example."""

import re

import learn
import numpy as np
from gymnasium.utils.env_checker import check_env
from wayfare_env import LanderEnv, LanderVectorEnv


def test_the_environment_passes_gymnasiums_own_checker(server):
    check_env(LanderEnv(server.url), skip_render_check=True)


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
