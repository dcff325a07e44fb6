//! An `Env` as plain Python values, for its pickle.

use std::{collections::HashMap, sync::Arc};

use bitply_batch::{EnvOptions, Episode, Layout, Slot};
use pyo3::prelude::*;

use super::{Env, read_layout};
use crate::{errors, position::Position};

/// The layout, the number of starts, `max_plies`, `claim_draws` and the threads.
type Options = (String, usize, Option<usize>, bool, Option<usize>);
/// The index of the game's start among the positions, and its moves in UCI with spaces between.
type Game = (usize, String);
/// The game, the seed of the next start, and the game that has just ended with its ending.
type Place = (Game, u64, Option<(Game, String)>);
/// The positions begin with the `Env`'s starts.
type State = (Options, Vec<Position>, Vec<Place>);

fn damaged() -> PyErr {
    errors::other("bad_argument", "the pickle is damaged")
}

#[pymethods]
impl Env {
    fn state(&self) -> State {
        let EnvOptions { layout, starts, max_plies, claim_draws, threads, .. } = self.0.options();
        let (mut positions, mut indices) = (Vec::new(), HashMap::new());
        let mut store = |game: &Episode| {
            let index = *indices.entry(Arc::as_ptr(&game.start)).or_insert_with(|| {
                positions.push(Position::from((*game.start).clone()));
                positions.len() - 1
            });
            let uci = |mv| game.line.position().uci(mv).to_string();
            let moves: Vec<_> =
                game.line.moves().into_iter().skip(game.start.plies()).map(uci).collect();
            (index, moves.join(" "))
        };
        starts.iter().for_each(|start| drop(store(start)));
        let places = self.0.slots().iter().map(|slot| {
            let ended =
                slot.ended.as_deref().map(|(game, ending)| (store(game), ending.to_string()));
            (store(&slot.game), slot.seed, ended)
        });
        let places = places.collect();
        let layout = if matches!(layout, Layout::AlphaZero) { "alphazero" } else { "absolute" };
        ((layout.into(), starts.len(), *max_plies, *claim_draws, *threads), positions, places)
    }

    #[staticmethod]
    fn from_state(
        options: Options,
        positions: Vec<PyRef<Position>>,
        places: Vec<Place>,
    ) -> PyResult<Env> {
        let (layout, starts, max_plies, claim_draws, threads) = options;
        let unplayed: Vec<_> =
            positions.iter().map(|start| Episode::new(start.line.clone())).collect();
        let replay = |(index, moves): Game| {
            let mut game = unplayed.get(index).ok_or_else(damaged)?.clone();
            for text in moves.split_whitespace() {
                let mv = game.line.position().parse_move(text).map_err(errors::refused)?;
                game.line.make(mv);
            }
            PyResult::Ok(game)
        };
        let options = EnvOptions {
            layout: read_layout(&layout)?,
            starts: unplayed.get(..starts).ok_or_else(damaged)?.into(),
            max_plies,
            claim_draws,
            seed: 0,
            threads,
        };
        let mut env = bitply_batch::Env::new(places.len(), options).map_err(errors::batch)?;
        for (slot, (game, seed, ended)) in env.slots_mut().iter_mut().zip(places) {
            let ended = ended
                .map(|(game, ending)| replay(game).map(|game| Box::new((game, ending.into()))));
            *slot = Slot { game: replay(game)?, seed, ended: ended.transpose()? };
        }
        Ok(Env(env))
    }
}
