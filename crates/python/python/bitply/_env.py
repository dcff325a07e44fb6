"""Many games that are played in step, for self-play."""

import os
import secrets
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import BitplyError
from ._native import Game, Position

Layout = Literal["absolute", "alphazero"]
_PICKLE_VERSION = 1


def _integers(name: str, values: ArrayLike) -> bytes:
    array = np.asarray(values)
    if array.ndim != 1 or array.size > 0 and array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be a flat array of integers, not {array.dtype} {array.shape}")
    return array.astype(np.int64, copy=False).tobytes()


class Env:
    """`n` games, each of which starts again as soon as it ends. Calls release the GIL.

    `starts` is a `Position`, a `Game` or a FEN, or several. The moves that come with a start
    are its history, for repetitions and AlphaZero's planes. `reset` deals the starts
    out in turn, and a finished game draws one at random, as `seed` chooses. Without any, games
    begin from the usual start, or with `chess960` from a random one of those. Without a `seed`,
    each process that gets the `Env` by a fork or a pickle draws its own.

    A game is drawn `max_plies` after its start, and at a threefold repetition or 50 moves; without
    `claim_draws`, only at a fivefold repetition or 75 moves.
    """

    def __init__(
        self,
        n: int,
        *,
        threads: int | None = None,
        layout: Layout = "absolute",
        starts: Game | Position | str | Iterable[Game | Position | str] | None = None,
        chess960: bool = False,
        max_plies: int | None = 512,
        claim_draws: bool = True,
        seed: int | None = None,
    ) -> None:
        if starts is None:
            starts = [] if chess960 else ["startpos"]
        elif isinstance(starts, Game | Position | str):
            starts = [starts]
        elif not (starts := list(starts)):
            raise ValueError("starts has no position")
        # The process that drew the seed, if the caller gave none.
        self._seeder = os.getpid() if seed is None else None
        self._is_used = False
        seed = secrets.randbits(64) if seed is None else seed
        self._inner = _native.Env(
            n, starts, chess960, layout, max_plies, claim_draws, seed, threads
        )

    @property
    def _games(self) -> _native.Env:
        """The native games. A forked process first draws its own seed, unless one was given."""
        if self._seeder not in (None, os.getpid()):
            self._seeder = os.getpid()
            self._inner.reseed(secrets.randbits(64))
            # Games that the caller has seen must stay, since the next actions are for them.
            if not self._is_used:
                self._inner.reset()
        self._is_used = True
        return self._inner

    def __len__(self) -> int:
        return len(self._inner)

    def reset(self) -> tuple[NDArray[Any], NDArray[np.bool_]]:
        """Starts all games again, and returns what `observe` does."""
        self._games.reset()
        return self.observe()

    def observe(self) -> tuple[NDArray[Any], NDArray[np.bool_]]:
        """Each game's planes, and the mask of its legal actions."""
        observation, mask = map(np.asarray, self._games.observe())
        return observation, mask

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[Any], NDArray[np.bool_], NDArray[np.float32], NDArray[np.bool_]]:
        """Makes a move in each game, and returns `(observation, mask, reward, done)`.

        The reward is for the side that moved: 1 for mate, and otherwise 0. Where a game is done,
        the observation and the mask are the next game's. An illegal action raises `MoveError`, and
        changes no game. No later call writes to the arrays.
        """
        arrays = self._games.step(_integers("actions", actions))
        observation, mask, reward, done = map(np.asarray, arrays)
        return observation, mask, reward, done

    @property
    def reasons(self) -> list[str | None]:
        """Why each game ended in the last step, or None.

        The reasons are `checkmate`, `stalemate`, `insufficient_material`, `max_plies`, and either
        `threefold_repetition` and `fifty_moves` or `fivefold_repetition` and `seventy_five_moves`.
        """
        return self._games.endings()

    def final_observations(self) -> NDArray[Any]:
        """The planes of the last position of each game that ended in the last step.

        There is one row for each true value of `done`, in order. So the value target of a game that
        `max_plies` cut off is `values[done] = network(env.final_observations())`.
        """
        return np.asarray(self._games.final_planes())

    def positions(self) -> list[Position]:
        """A copy of each game's position."""
        return self._games.positions()

    def copy(self, indices: ArrayLike | None = None) -> "Env":
        """A new `Env` with copies of the chosen games, or of all. An index may be repeated."""
        twin = object.__new__(Env)
        twin._inner = self._games.copy(self._chosen(indices))
        twin._seeder = self._seeder
        twin._is_used = True
        return twin

    def restore(self, saved: "Env", indices: ArrayLike | None = None) -> None:
        """Puts the games of `saved` in the chosen places, or in all, with their history."""
        source = saved.copy() if saved is self else saved
        self._games.restore(source._games, self._chosen(indices))

    def __copy__(self) -> "Env":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Env":
        return self.copy()

    def __getstate__(self) -> tuple[Any, ...]:
        return _PICKLE_VERSION, self._inner.state(), self._seeder, self._is_used

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] != _PICKLE_VERSION:
            message = f"the pickle has version {state[0]}, but this release knows only version 1"
            raise BitplyError(message, "bad_version")
        _, games, self._seeder, self._is_used = state
        self._inner = _native.Env.from_state(*games)

    def _chosen(self, indices: ArrayLike | None) -> bytes:
        return _integers("indices", np.arange(len(self)) if indices is None else indices)
