"""Judge the whole collection at full size on many seeds: `make judge`."""

import argparse
import sys

from contracts.collection.registry import entries


def mistakes(chosen, seed):
    for entry in chosen:
        check = entry.first_failure(seed)
        if check is None and entry.caught_by:
            yield f"missed {entry}"
        if check and not entry.caught_by:
            yield f"false alarm on {entry}: {check.run.result(check.name)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("contracts", nargs="*", default=[""], help="the starts of their names")
    parser.add_argument("--seeds", type=int, nargs="+", default=range(20))
    arguments = parser.parse_args()
    chosen = [e for e in entries() if e.contract.startswith(tuple(arguments.contracts))]
    wrong, misjudged = sum(bool(entry.caught_by) for entry in chosen), 0
    print(f"{len(chosen) - wrong} right and {wrong} wrong implementations")
    for seed in arguments.seeds:
        found = list(mistakes(chosen, seed))
        print(f"seed {seed}: {len(found)} misjudged", *found, sep="\n  ", flush=True)
        misjudged += len(found)
    return 1 if misjudged or not chosen else 0


if __name__ == "__main__":
    sys.exit(main())
