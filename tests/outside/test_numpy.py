"""Arrays that a real NumPy has saved."""

import io
import json
import urllib.request

import numpy as np
import pytest

KINDS = ["b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"]


def saved(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


def test_each_type_and_order_gives_the_answer_of_its_json_matrix(server):
    values = np.random.default_rng(1).uniform(-1, 9, (7, 11))
    values[0, 0] = 1
    for kind in KINDS:
        costs = np.abs(values) if kind[0] == "u" else values
        walls = (values > 7).astype(kind)
        for path, array in [
            ("/maze/distances?numbers=costs", np.where(np.abs(costs) < 0.1, 0, costs).astype(kind)),
            ("/maze/distances?skip_rows=1&skip_cols=2&echo=true", walls),
            ("/maze/climb", np.trunc(costs).astype(kind)),
        ]:
            expected = server.post(path, json.dumps(array.tolist()).encode())
            assert expected.status == 200, expected.body
            for byte_order, order, version in [
                ("<", "C", None),
                (">", "C", (2, 0)),
                ("<", "F", (3, 0)),
                (">", "F", None),
            ]:
                file = saved(array.astype(byte_order + kind, order=order), version)
                assert server.post(path, file).body == expected.body, (path, kind, byte_order, order)


@pytest.mark.parametrize("kind", ["f2", "f4", "f8"])
def test_infinity_is_a_wall_and_nan_is_refused_at_its_cell(server, kind):
    def route(middle):
        return server.post("/maze/path?numbers=costs", saved(np.array([[1, middle, 1]], kind))).body

    assert route(np.inf)["reason"] == "no_route"
    assert (route(np.nan)["cause"], route(np.nan)["col"]) == ("not_a_cell", 1)


@pytest.mark.parametrize(
    ("array", "fault"),
    [
        (np.zeros(4), "1 dimensions"),
        (np.zeros((2, 2, 3)), "3 dimensions"),
        (np.zeros((0, 3)), "empty"),
        (np.zeros((2, 2), complex), "<c16"),
        (np.array([["#", "."]]), "<U1"),
        (np.array([[None, 1]]), "|O"),
        (np.zeros((2, 2), [("cost", "f4"), ("kind", "u1")]), "records"),
        (np.full((2, 2), 1.5), "numbers"),
    ],
)
def test_any_other_array_is_refused_by_name(server, array, fault):
    answer = server.post("/maze/path", saved(array))
    assert answer.status == 422
    assert fault in answer.body["detail"]


def test_numpy_loads_a_field_with_the_costs_of_its_json(server):
    body = saved(np.random.default_rng(2).integers(0, 5, (40, 70), dtype="u1") + np.eye(40, 70, dtype="u1"))
    path = "/maze/distances?numbers=costs&moves=octile"
    with urllib.request.urlopen(f"{server.url}{path}&format=npy", body) as response:
        field = np.load(io.BytesIO(response.read()))
    listed = np.array(server.post(path, body).body["costs"], dtype=np.float32)
    assert field.dtype == np.float32
    assert np.array_equal(field, np.where(np.isnan(listed), np.inf, listed))
