"""The goal reader, as internal/model runs it: two-way gated recurrent units that mark steps, deeds and roles."""

from collections import Counter
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
from jax.example_libraries import optimizers
from jax.example_libraries.optimizers import OptimizerState

from goals import Step, Variations, length, read_goals
from weights import Array, read_lines, write_json, write_table

WIDTH, HIDDEN, LAYERS, CLASSES = 64, 112, 2, 45
EPOCHS, BATCH = 130, 256
DROPOUT, FORGETTING = 0.25, 0.08

# A row for each feature, a row for each of WordNet's classes, and the layers.
Weights = tuple[jax.Array, jax.Array, list[jax.Array]]


def apply(layer: jax.Array, inputs: jax.Array) -> jax.Array:
    return inputs @ layer[:, :-1].T + layer[:, -1]


def recur(layer: jax.Array, feedback: jax.Array, inputs: jax.Array, present: Array, reverse: bool) -> jax.Array:
    def step(state: jax.Array, token: tuple[jax.Array, Array]) -> tuple[jax.Array, jax.Array]:
        now, before = jnp.split(token[0], 3, -1), jnp.split(apply(feedback, state), 3, -1)
        reset, update = (jax.nn.sigmoid(now[i] + before[i]) for i in (0, 1))
        state += token[1][:, None] * update * (jnp.tanh(now[2] + reset * before[2]) - state)
        return state, state

    start = jnp.zeros((inputs.shape[1], HIDDEN))
    return jax.lax.scan(step, start, (apply(layer, inputs), present), reverse=reverse)[1]


def forward(
    weights: Weights, features: Array, classes: Array, present: Array, key: jax.Array | None = None
) -> jax.Array:
    """Takes arrays of tokens by goals. A key turns dropout on."""
    table, by_class, layers = weights
    values = (table[features] * (features > 0)[..., None]).sum(-2) + classes @ by_class
    for level in range(LAYERS + 1):
        if key is not None:
            kept = jax.random.bernoulli(jax.random.fold_in(key, level), 1 - DROPOUT, values.shape[1:])
            values *= kept / (1 - DROPOUT)
        if level < LAYERS:
            pairs = (layers[4 * level + 2 * back :][:2] for back in (0, 1))
            values = jnp.concat(
                [recur(a, b, values, present, bool(back)) for back, (a, b) in enumerate(pairs)], axis=-1
            )
    return apply(layers[-1], values)


class Reader:
    def __init__(self, goals: list[list[Step]], uses: dict[str, list[int]]) -> None:
        steps = [step for goal in goals for step in goal]
        counts = Counter(f for step in steps for span in step.spans for token in span.tokens for f in token)
        self.index = {
            f: i + 1 for i, f in enumerate(sorted({f for f, count in counts.items() if count > 2} | set(uses)))
        }
        self.classes = np.zeros((len(self.index) + 1, CLASSES), np.float32)
        for stem, tally in uses.items():
            self.classes[self.index[stem]] = np.sqrt(np.array(tally) / sum(tally))
        self.deeds = sorted({step.deed for step in steps})
        self.roles = sorted({span.role for step in steps for span in step.spans})

    def encode(self, goals: list[list[Step]]) -> tuple[Array, Array]:
        """Returns each token's features, and its truth: present, starts a step, starts a span, deed and role."""
        # Each length is compiled anew, so there are few.
        rows = np.zeros((-(-max(map(length, goals)) // 12) * 12, len(goals), 10), np.int32)
        for column, goal in enumerate(goals):
            tokens = [
                [self.index.get(f, 0) for f in token] + [1, i + j == 0, j == 0, deed, role]
                for step in goal
                for deed in [self.deeds.index(step.deed)]
                for i, span in enumerate(step.spans)
                for role in [self.roles.index(span.role)]
                for j, token in enumerate(span.tokens)
            ]
            rows[: len(tokens), column] = tokens
        return rows[..., :5], rows[..., 5:]

    def loss(self, weights: Weights, features: Array, classes: Array, truth: Array, key: jax.Array) -> jax.Array:
        logits = forward(weights, features, classes, truth[..., 0], key)
        starts = jax.nn.softplus(logits[..., :2] * (1 - 2 * truth[..., 1:3]))
        total = starts[..., 0] + starts[..., 1] * (truth[..., 4] > 0)
        for i, (part, worth) in enumerate(
            zip(jnp.split(logits[..., 2:], [len(self.deeds)], -1), (0.5, 1), strict=True)
        ):
            total -= worth * jnp.take_along_axis(jax.nn.log_softmax(part), truth[..., 3 + i, None], -1)[..., 0]
        return jnp.sum(total * truth[..., 0]) / jnp.sum(truth[..., 0])

    def train(self, variations: Variations, rng: np.random.Generator) -> Weights:
        inputs = [WIDTH] + [2 * HIDDEN] * LAYERS
        shapes = [(3 * HIDDEN, n + 1) for level in range(LAYERS) for n in (inputs[level], HIDDEN) * 2]
        shapes.append((2 + len(self.deeds) + len(self.roles), inputs[-1] + 1))
        layers = [jnp.array(rng.normal(0, shape[1] ** -0.5, shape)) for shape in shapes]
        steps = EPOCHS * len(variations.goals) // BATCH

        def rate(step: int) -> float:
            return 0.006 * (1 - step / steps) * step / (step + 100)

        start, update, weights_of = optimizers.adam(rate)

        @jax.jit
        def learn(state: OptimizerState, step: int, features: Array, classes: Array, truth: Array) -> OptimizerState:
            weights = weights_of(state)
            gradient = jax.grad(self.loss)(weights, features, classes, truth, jax.random.key(step))
            decayed = jax.tree.map(lambda g, w: g + 2e-6 * w, gradient, weights)
            return update(step, optimizers.clip_grads(decayed, 1.0), state)  # type: ignore[no-untyped-call]

        state = start(
            (jnp.zeros((len(self.index) + 1, WIDTH)), jnp.array(rng.normal(0, 0.3, (CLASSES, WIDTH))), layers)
        )
        for step, batch in zip(range(steps), variations.batches(BATCH), strict=False):
            features, truth = self.encode(batch)
            classes = self.classes[features[..., 1]] * (rng.random(features.shape[:2]) > FORGETTING / 2)[..., None]
            chance = FORGETTING * np.where(truth[..., 4] > 0, 2, 0.5)
            features[..., :3] *= (rng.random(chance.shape) > chance)[..., None]
            state = learn(state, step, features, classes, truth)
        weights: Weights = weights_of(state)
        return weights

    def report(self, source: str, weights: Weights, goals: list[list[Step]]) -> None:
        features, truth = self.encode(goals)
        logits, present = (
            np.asarray(forward(weights, features, self.classes[features[..., 1]], truth[..., 0])),
            truth[..., 0] > 0,
        )
        deeds, roles = np.split(logits[..., 2:], [len(self.deeds)], -1)
        steps = np.cumsum(truth[..., 1], 0) * present
        pooled = np.einsum("sg,tg,stg,tgd->sgd", present, present, steps[:, None] == steps, deeds, optimize=True)
        wrong_steps = ((logits[..., 0] > 0) != truth[..., 1]) | (pooled.argmax(-1) != truth[..., 3])
        wrong_roles = (roles.argmax(-1) != truth[..., 4]) | (truth[..., 4] > 0) & (
            (logits[..., 1] > 0) != truth[..., 2]
        )
        right = [1 - (wrong & present).any(0).mean() for wrong in (wrong_steps, wrong_steps | wrong_roles)]
        print(
            f"reader, {source}: {len(goals)} kept out; all deeds right in {right[0]:.1%}, all marks in {right[1]:.1%}"
        )


def fit(work: Path, rng: np.random.Generator) -> None:
    training, kept_out = read_goals(work / "goals.jsonl")
    reader = Reader([plain for plain, _ in training], read_lines(work / "word-classes.jsonl")[0])
    table, by_class, layers = weights = reader.train(Variations(training, rng), rng)
    for source, goals in kept_out.items():
        reader.report(source, weights, goals)
    words = np.asarray(table + reader.classes @ by_class)
    write_table("reader-words", {feature: words[i] for feature, i in reader.index.items()})
    padded = (np.pad(layer, ((0, 0), (0, 2 * HIDDEN + 1 - layer.shape[1]))) for layer in layers)
    write_table("reader-layers", {f"{i}:{j}": row for i, layer in enumerate(padded) for j, row in enumerate(layer)})
    write_json("reader", {"Deeds": reader.deeds, "Roles": reader.roles, "Layers": LAYERS, "Hidden": HIDDEN})
