"""The marked-up goals, and new ones made by swapping their parts."""

import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from weights import read_lines


class Span(NamedTuple):
    role: str
    tokens: list[list[str]]


class Step(NamedTuple):
    deed: str
    spans: list[Span]


# A goal as written, and in lower case.
Spellings = tuple[list[Step], list[Step]]


def read_goals(path: Path) -> tuple[list[Spellings], dict[str, list[list[Step]]]]:
    """Returns the goals to train on, and by their file those that are kept out."""
    lines = read_lines(path)
    goals = [
        [Step(step["Deed"], [Span(span["Role"], span["Tokens"]) for span in step["Spans"]]) for step in line["Steps"]]
        for line in lines
    ]
    training, kept_out = [], defaultdict(list)
    for line, plain, lowered in zip(lines[::2], goals[::2], goals[1::2], strict=True):
        if line["Split"] == "train":
            training.append((plain, lowered))
        else:
            kept_out[line["Source"]].append(plain)
    return training, kept_out


class Variations:
    """Draws goals in which some steps and marked words are those of other goals."""

    def __init__(self, goals: list[Spellings], rng: np.random.Generator) -> None:
        self.goals, self.dice = goals, random.Random(int(rng.integers(2**32)))
        # Goals of several steps are fewer, and harder.
        self.weighted = goals + 2 * [spellings for spellings in goals if len(spellings[0]) > 2]
        self.steps: dict[tuple[bool, str], list[Step]] = defaultdict(list)
        self.spans: dict[tuple[bool, str, str], list[Span]] = defaultdict(list)
        for spellings in goals:
            for lowered, goal in zip((False, True), spellings, strict=True):
                for step in goal[1:-1]:
                    self.steps[lowered, step.deed].append(step)
                for step in goal:
                    for span in step.spans:
                        self.spans[lowered, family(step.deed), span.role].append(span)

    def batches(self, size: int) -> Iterator[list[list[Step]]]:
        """Goals of a like length go together."""
        while True:
            goals = sorted((self.draw() for _ in range(6 * size)), key=length)
            for i in self.dice.sample(range(6), 6):
                yield goals[i * size :][:size]

    def draw(self) -> list[Step]:
        lowered = self.dice.random() < 0.15
        goal = list(self.dice.choice(self.weighted)[lowered])
        for i, step in enumerate(goal):
            if 0 < i < len(goal) - 1 and self.dice.random() < 0.25:
                step = self.dice.choice(self.steps[lowered, step.deed])
            goal[i] = Step(step.deed, [self.vary(span, lowered, step.deed) for span in step.spans])
        return goal

    def vary(self, span: Span, lowered: bool, deed: str) -> Span:
        if span.role and self.dice.random() < 0.2:
            return self.dice.choice(self.spans[lowered, family(deed), span.role])
        return span


def length(goal: list[Step]) -> int:
    return sum(len(span.tokens) for step in goal for span in step.spans)


def family(deed: str) -> str:
    """Deeds of one family can trade their marked words."""
    return deed if deed in ("login", "open", "click", "fill", "search", "create", "change") else "other"
