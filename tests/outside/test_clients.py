"""Clients that other people's generators make from the committed spec."""

import shutil
import subprocess
from pathlib import Path

import pytest

SPEC = Path("openapi/openapi.json").resolve()
CLIENTS = Path(__file__).parent / "clients"


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def generate(folder, *options):
    no_extras = "apiTests=false,modelTests=false,apiDocs=false,modelDocs=false"
    command = ["openapi-generator-cli", "generate", "-i", SPEC, "-o", "wayfare", "--global-property", no_extras]
    run(*command, *options, cwd=folder)


def test_the_go_client_compiles_and_calls(server, tmp_path):
    generate(tmp_path, "-g", "go", "--additional-properties", "withGoMod=false")
    shutil.copy(CLIENTS / "reachable.go", tmp_path)
    run("go", "mod", "init", "example.com/clients", cwd=tmp_path)
    run("go", "vet", ".", cwd=tmp_path)
    assert run("gofmt", "-l", "reachable.go", cwd=tmp_path) == ""
    assert run("go", "run", ".", server.url, cwd=tmp_path) == "true\n"


@pytest.mark.parametrize("library", ["native", "okhttp-gson"])
def test_the_java_clients_parse_and_take_later_fields(library, tmp_path):
    generate(tmp_path, "-g", "java", "--library", library)
    sources = list(tmp_path.rglob("*.java"))
    run("java", CLIENTS / "CheckSyntax.java", *sources, cwd=tmp_path)
    answers = [path for path in sources if path.stem.endswith("Answer") or path.stem in ("Session", "Note", "Problem")]
    assert len(answers) > 10
    for answer in answers:
        assert "is not defined in the" not in answer.read_text(), answer.name


def test_a_typescript_caller_type_checks(tmp_path):
    for name in ["package.json", "reachable.ts"]:
        shutil.copy(CLIENTS / name, tmp_path)
    run("npm", "install", "--no-audit", "--no-fund", cwd=tmp_path)
    run("npx", "openapi-typescript", SPEC, "--output", "wayfare.d.ts", cwd=tmp_path)
    run(
        "npx", "tsc", "--noEmit", "--strict", "--target", "es2022", "--module", "nodenext", "reachable.ts", cwd=tmp_path
    )
