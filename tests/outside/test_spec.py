"""Other people's tools, pointed at the served spec."""

import importlib
import subprocess
import sys


def test_schemathesis_finds_no_500_and_no_departure_from_the_spec(server, tmp_path):
    # A grid can fit the schema and still be ragged, so "valid data is accepted" is not among the checks.
    checks = [
        "not_a_server_error",
        "status_code_conformance",
        "content_type_conformance",
        "response_headers_conformance",
        "response_schema_conformance",
        "unsupported_method",
        "use_after_free",
    ]
    options = ["--checks", ",".join(checks), "--seed", "1", "--max-examples", "40"]
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", *options]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert report.returncode == 0, report.stdout + report.stderr
    assert "Tested: 29" in report.stdout, report.stdout


def test_a_generated_client_calls_the_three_worlds_with_its_defaults(server, tmp_path, monkeypatch):
    options = ["--url", f"{server.url}/openapi.json", "--meta", "none", "--output-path", "generated"]
    subprocess.run([sys.executable, "-m", "openapi_python_client", "generate", *options], cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    client = importlib.import_module("generated").Client(server.url)
    models = importlib.import_module("generated.models")

    def call(operation, body):
        return importlib.import_module(f"generated.api.{operation}").sync(client=client, body=body)

    assert call("maze.maze_reachable", models.ReachableRequest(grid=[".W", ".."])).reachable is True
    assert call("maze.maze_path", models.PathRequest(grid=[[0, 1], [0, 0]])).path[1] == models.Cell(row=1, col=0)
    assert call("roguelike.roguelike_gold", models.GoldRequest(grid="@.$")).gold == 1
    session = call("lander.create_session", models.Setup())
    assert call("lander.lander_step", models.StepRequest(session_id=session.session_id, power=4)).state.fuel == 499
    assert call("lander.lander_step", models.StepRequest(session_id="gone", power=4)).code == "session_not_found"
