"""Small nets that choose among options, or choose none.

An option with log odds z is right with probability exp(z) / (1 + the sum of exp(z) over all options).
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from weights import Adam, Array, read_lines, write_json

HIDDEN = 12
THRESHOLDS = (0.25, 0.5, 0.75, 0.9)


class Choices:
    """Lessons, with the options of all of them in one array."""

    def __init__(self, lessons: list[Any]) -> None:
        sizes = np.array([len(lesson["Right"]) for lesson in lessons])
        self.starts, self.owner = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(lessons)), sizes)
        self.inputs = np.array([[*option, 1] for lesson in lessons for option in lesson["Options"]], np.float32)
        self.right = np.array([right for lesson in lessons for right in lesson["Right"]])
        self.weight = np.array([lesson["Weight"] for lesson in lessons], np.float32)
        self.has_right = np.logical_or.reduceat(self.right, self.starts)

    def total(self, values: Array) -> Array:
        return np.add.reduceat(values, self.starts)

    def gradient(self, logits: Array) -> Array:
        """Of the weighted loss. Where several options are right, each of them should win over the wrong ones."""
        odds = np.exp(np.clip(logits, -30, 30).astype(np.float64))
        wrong = 1 + self.total(odds * ~self.right)
        share = self.right / np.maximum(self.total(self.right), 1)[self.owner]
        contest = odds + wrong[self.owner]
        against = np.where(self.has_right, self.total(share / contest), 1 / wrong)
        gradient = np.where(self.right, share * (odds / contest - 1), odds * against[self.owner])
        return np.asarray(gradient * self.weight[self.owner], np.float32)

    def best(self, logits: Array) -> tuple[Array, Array]:
        """The probability of each lesson's best option, and whether that is right. Right options count as one."""
        odds = np.exp(np.clip(logits, -30, 30).astype(np.float64))
        right, wrong = (np.maximum.reduceat(odds * side, self.starts) for side in (self.right, ~self.right))
        return np.maximum(right, wrong) / (1 + right + self.total(odds * ~self.right)), right > wrong


@dataclass
class Net:
    """As internal/model runs it: the first unit is linear, and the others pass through a softsign."""

    units: Array
    out: Array

    def logits(self, choices: Choices) -> Array:
        sums = choices.inputs @ self.units.T
        return np.asarray(sums[:, 0] + (sums[:, 1:] / (1 + np.abs(sums[:, 1:]))) @ self.out)


def train(names: list[str], lessons: list[Any], rng: np.random.Generator) -> Net:
    signs = np.array([{"+": 1, "-": -1}.get(name[0], 0) for name in names] + [0])
    units = rng.normal(0, 0.5, (1 + HIDDEN, len(signs))).astype(np.float32)
    net = Net(np.where(signs == 0, units, np.abs(units) * signs).astype(np.float32), np.full(HIDDEN, 0.3, np.float32))
    batches = [Choices([lessons[i] for i in part]) for part in np.array_split(rng.permutation(len(lessons)), 16)]
    net.units[:, -1] -= (batches[0].inputs @ net.units.T).mean(axis=0)
    adams, steps = (Adam(net.units), Adam(net.out)), 2400
    decay = 0.3 / len(batches) * np.append(np.ones(len(names), np.float32), 0)
    for step in range(steps):
        batch, rate = batches[step % len(batches)], 0.05 * (1 - step / steps)
        sums = batch.inputs @ net.units.T
        damping = 1 / (1 + np.abs(sums[:, 1:]))
        hidden = sums[:, 1:] * damping
        error = batch.gradient(sums[:, 0] + hidden @ net.out)
        back = np.column_stack([error, error[:, None] * net.out * damping**2])
        adams[0].step(back.T @ batch.inputs + decay * net.units, rate)
        adams[1].step(error @ hidden + decay[0] * net.out, rate)
        net.units[net.units * signs < 0] = 0
        net.out[net.out < 0] = 0
    return net


def calibrate(net: Net, choices: Choices) -> float:
    """Fits a scale of the log odds, held near 1 where lessons are few, and folds it into net."""
    logits, scale = net.logits(choices), np.ones(1)
    adam = Adam(scale)
    for step in range(300):
        adam.step(choices.gradient(scale * logits) @ logits + 100 * (scale - 1), 0.02 * (1 - step / 300))
    net.units[0] *= scale
    net.out *= scale
    return float(scale[0])


def report(name: str, net: Net, lessons: list[Any]) -> None:
    for split, source in sorted({(lesson["Split"], lesson["Source"]) for lesson in lessons}):
        choices = Choices([lesson for lesson in lessons if (lesson["Split"], lesson["Source"]) == (split, source)])
        probability, is_right = choices.best(net.logits(choices))
        cells = [
            f"{t}: {is_right[probability >= t].sum() / max((probability >= t).sum(), 1):.1%} right"
            f" on {(probability >= t).mean():.0%}"
            for t in THRESHOLDS
        ]
        print(
            f"{name}, {split}, {source}: {len(is_right)}, {choices.has_right.mean():.0%} answerable;", "; ".join(cells)
        )


def fit(work: Path, files: list[str], rng: np.random.Generator) -> None:
    """Fits the net that the first of files is named after."""
    name = files[0].removesuffix("-reached")
    lessons = [lesson for file in files for lesson in read_lines(work / f"{file}.jsonl")]
    names = lessons[0]["Names"]
    net = train(names, [lesson for lesson in lessons if lesson["Split"] == "train"], rng)
    # Leads only rank guesses, of which several are often right.
    if name != "lead" and (kept := [lesson for lesson in lessons if lesson["Split"] == "calibrate"]):
        print(f"{name}: log odds scaled by {calibrate(net, Choices(kept)):.2f}")
    units, out = (np.round(values.astype(np.float64), 4).tolist() for values in (net.units, net.out))
    write_json(name, {"Features": names, "Units": units, "Out": out})
    report(name, net, lessons)
