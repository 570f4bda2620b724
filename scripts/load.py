"""Puts a Wayfare binary under load on loopback, and prints the figures. It fails only if a request does.

With BASELINE set to another build's binary, each scenario runs on that one too.
"""

import argparse
import importlib
import os
import pkgutil

import scenarios

NAMES = [module.name for module in pkgutil.iter_modules(scenarios.__path__)]
SCENARIOS = {name: importlib.import_module(f"scenarios.{name}") for name in NAMES}


def main() -> None:
    listing = "\n".join(f"{name}: {module.__doc__}" for name, module in SCENARIOS.items())
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog=listing,
        formatter_class=argparse.RawTextHelpFormatter,
    )
    parser.add_argument("binary")
    parser.add_argument("scenario", nargs="+", choices=SCENARIOS)
    arguments = parser.parse_args()
    for name in arguments.scenario:
        for binary in filter(None, [arguments.binary, os.environ.get("BASELINE")]):
            print(f"\n{name}, on {binary}", flush=True)
            SCENARIOS[name].run(binary)


if __name__ == "__main__":
    main()
