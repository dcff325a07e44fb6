"""Races `bitply.batch.Env` against pgx. `compare` runs this, and puts what it prints into the manual."""

import importlib
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import Any

import numpy as np
from bitply import batch
from numpy.typing import NDArray
from timing import race

ROUNDS = 7
GAMES = 1024
STEPS = 10

Script = list[NDArray[np.intp]]


def random_script(env: batch.Env) -> Script:
    """Actions that are chosen beforehand, so that only the stepping is timed."""
    chance = np.random.default_rng(0)
    script = []
    _, mask = env.reset()
    for _ in range(STEPS):
        script.append((chance.random(mask.shape, np.float32) + mask).argmax(axis=1))
        _, mask, _, _ = env.step(script[-1])
    return script


def with_env(env: batch.Env, script: Script) -> int:
    env.reset()
    return sum(len(env.step(actions)[0]) for actions in script)


def pgx_entrant(script: Script) -> Callable[[], int]:
    # Neither has types.
    jax: Any = importlib.import_module("jax")
    env = importlib.import_module("pgx").make("chess")
    step = jax.jit(jax.vmap(env.step))
    start = jax.vmap(env.init)(jax.random.split(jax.random.PRNGKey(0), GAMES))

    def run() -> int:
        state = start
        for actions in script:
            state = step(state, actions)
        state.observation.block_until_ready()
        return GAMES * len(script)

    run()
    return run


def main() -> None:
    env = batch.Env(GAMES, layout="alphazero")
    script = random_script(env)
    steps, (ours, theirs) = race([partial(with_env, env, script), pgx_entrant(script)], ROUNDS)
    print(f"""`batch.Env` steps {GAMES:,} games at once, with AlphaZero's planes. pgx {version("pgx")} does the same on the CPU, though it is made for
graphics cards. Both use every core.

| Steps a second | bitply | pgx | ratio |
|---|--:|--:|--:|
| self-play | {steps / ours:,.0f} | {steps / theirs:,.0f} | **{theirs / ours:.0f}x** |""")


if __name__ == "__main__":
    main()
