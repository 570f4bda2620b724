"""Puts a Wayfare binary under load on loopback, and prints the figures. It fails only if a request does.

With BASELINE set to another build's binary, each scenario runs on that one too.
"""

import argparse
import os

from scenarios import allocations, changes, game, levels, memory, neighbours, overload, rolling, scaling, sharing, units

SCENARIOS = {
    module.__name__.rpartition(".")[2]: module
    for module in (allocations, changes, game, levels, memory, neighbours, overload, rolling, scaling, sharing, units)
}


def main() -> None:
    listing = "\n".join(f"{name}: {module.__doc__}" for name, module in SCENARIOS.items())
    parser = argparse.ArgumentParser(description=__doc__, epilog=listing, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("scenario", nargs="+", choices=SCENARIOS)
    arguments = parser.parse_args()
    for name in arguments.scenario:
        for binary in filter(None, [arguments.binary, os.environ.get("BASELINE")]):
            print(f"\n{name}, on {binary}", flush=True)
            SCENARIOS[name].run(binary)


if __name__ == "__main__":
    main()
