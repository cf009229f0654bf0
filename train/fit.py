"""Fits internal/model/weights to what a stage of train/export wrote. `make model` calls the stages in order."""

import argparse
from pathlib import Path

import numpy as np

import classifiers
import nets
import reader
import vectors
from weights import write_json


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stage", choices=["goals", "texts", "lessons", "runs"])
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng = np.random.default_rng(args.seed)
    if args.stage == "goals":
        reader.fit(args.work, rng)
    elif args.stage == "texts":
        vectors.fit(args.work, rng)
        classifiers.fit(args.work)
    elif args.stage == "lessons":
        for name in ("match", "fit", "lead"):
            nets.fit(args.work, [name], rng)
        # Until it has runs to learn from, the model holds every ending as likely as not.
        write_json("done", {})
    else:
        for name in ("match", "fit", "lead"):
            nets.fit(args.work, [name, f"{name}-reached"], rng)
        nets.fit(args.work, ["done-reached"], rng)


if __name__ == "__main__":
    main()
