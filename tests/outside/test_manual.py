"""Runs the examples of the README and the manual, and follows their links. `cargo test` runs those in Rust."""

import os
import re
import shlex
import subprocess
from contextlib import nullcontext
from pathlib import Path
from urllib.request import urlopen

import pytest
from manual import NEEDS_ENGINE, PAGES, SET_UP, blocks_of, matches, prose_of
from shedding import shedding_proxy

RUNNABLE = ["sh", "python"]
END_OF_BLOCK = "--- end of block ---\n"


def script_for(block):
    if block.mark.startswith("file: "):
        return f"printf %s {shlex.quote(block.code)} > {block.mark.removeprefix('file: ')}\n"
    return block.code if block.language == "sh" else f"python3 -c {shlex.quote(block.code)}\n"


def examples_of(page):
    blocks = [block for block in blocks_of(page) if block.mark not in (NEEDS_ENGINE, SET_UP)]
    return [block for block in blocks if block.language in RUNNABLE or block.mark]


@pytest.mark.parametrize("path", [page for page in PAGES if examples_of(page)], ids=str)
def test_a_pages_examples_print_what_it_shows(path, server, binary, tmp_path):
    examples = examples_of(path)
    script = "".join(f"{script_for(block)}printf %s '{END_OF_BLOCK}'\n" for block in examples)
    (tmp_path / "examples").symlink_to(Path("examples").resolve())
    # Away from a terminal, curl would show its progress.
    (tmp_path / ".curlrc").write_text("no-progress-meter\n")
    environment = {
        **os.environ,
        "PATH": f"{Path(binary).resolve().parent}:{os.environ['PATH']}",
        "PYTHONPATH": "examples/gymnasium",
        "CURL_HOME": str(tmp_path),
    }
    with shedding_proxy(server.port) if path.name == "clients.md" else nullcontext(server.port) as port:
        shell = ["sh", "-c", "exec 2>&1\n" + script.replace("localhost:8080", f"127.0.0.1:{port}")]
        outputs = subprocess.check_output(shell, cwd=tmp_path, env=environment, text=True).split(END_OF_BLOCK)[:-1]
    for block, printed in zip(examples, outputs, strict=True):
        assert matches(block.output, printed), f"{block.code}\nprinted\n{printed}"


def test_the_readmes_two_commands_serve_and_are_what_ci_tests_with(tmp_path):
    [block] = [block for page in PAGES for block in blocks_of(page) if block.mark == SET_UP]
    serve, test = [shlex.split(line, comments=True) for line in block.code.splitlines()]
    assert " ".join(test) in Path(".ci/run").read_text().splitlines()

    # An optimised build would add minutes.
    serve.remove("--release")
    environment = {
        **os.environ,
        "CARGO_PROFILE_DEV_OPT_LEVEL": "0",
        # Reuse what is built, but do not replace the binary that the other tests run.
        "CARGO_BUILD_BUILD_DIR": str(Path("target").resolve()),
        "CARGO_TARGET_DIR": str(tmp_path),
        "WAYFARE_LISTEN": "127.0.0.1:0",
        "WAYFARE_STORE": "memory",
    }
    with subprocess.Popen(serve, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = next(found[1] for line in process.stderr if (found := re.search(r"listening on (\S+)", line)))
            assert b"playground" in urlopen(url).read()
        finally:
            process.kill()


@pytest.mark.parametrize("path", PAGES, ids=str)
def test_no_example_escapes_the_tests(path):
    for block in blocks_of(path):
        assert block.language in [*RUNNABLE, "rust", "json", "ts", "yaml", "xml", "toml", "redis", "grid", "tree"], (
            block.code
        )
        assert block.language != "rust" or str(path) in Path("src/lib.rs").read_text()
        assert (block.mark == NEEDS_ENGINE) == ("docker" in block.code), block.code


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_every_link_leads_somewhere_and_every_page_is_in_the_readme():
    in_readme = set()
    for page in PAGES:
        for link in re.findall(r"\]\((?!https?:)(.*?)\)", prose_of(page)):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            assert target.exists(), f"{page}: {link}"
            assert not anchor or anchor in anchors_of(target), f"{page}: {link}"
            if page == PAGES[0]:
                in_readme.add(target)
    assert set(PAGES[1:]) <= in_readme
