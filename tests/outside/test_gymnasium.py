"""The Gymnasium example."""

import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.request import urlopen

import learn
import numpy as np
import pytest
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
