//! Many games that are played in step.

mod slot;

use std::sync::Arc;

use bitply_core::{Move, Position};
use bitply_game::Line;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
pub use slot::{Episode, Slot};

use crate::{
    Array, Error, Layout,
    array::{Column, Rows},
    workers::Workers,
};

const MOST_GAMES: usize = 1 << 20;
/// Fewer games than this take less time than waking a thread does.
const GAMES_IN_PART: usize = 128;

/// How games start and end.
pub struct EnvOptions {
    /// Of the observations and the actions.
    pub layout: Layout,
    /// If there are none, each game has a random start of Chess960.
    pub starts: Vec<Episode>,
    /// A game ends as a draw this many plies after its start. The start's own past does not count.
    pub max_plies: Option<usize>,
    /// Whether threefold repetition and 50 moves end a game, and not only fivefold and 75.
    pub claim_draws: bool,
    /// Chooses the starts.
    pub seed: u64,
    /// The default is every core.
    pub threads: Option<usize>,
}

impl EnvOptions {
    /// Why a game is over, by the name of its status or claim.
    fn ending(&self, Episode { start, line }: &Episode, moves: &[Move]) -> Option<&'static str> {
        if let Some(status) =
            if moves.is_empty() { Some(line.status()) } else { line.automatic_draw() }
        {
            return Some(status.code());
        }
        if self.claim_draws
            && let Some(claim) = line.claimable_draws().first()
        {
            return Some(claim.code());
        }
        self.max_plies
            .is_some_and(|most| line.plies() - start.plies() >= most)
            .then_some("max_plies")
    }
}

/// What an environment shares with its copies.
struct Shared {
    options: EnvOptions,
    workers: Workers,
    planes: Column,
    masks: Column,
}

/// The arrays of one step: planes, masks, rewards, and whether each game ended.
pub type Transition = [Array; 4];

/// Games that start again as soon as they end.
pub struct Env {
    shared: Arc<Shared>,
    slots: Vec<Slot>,
}

impl Env {
    /// Games that have just begun.
    ///
    /// # Errors
    /// The number of games or threads is out of range, or a start is a finished game.
    pub fn new(games: usize, options: EnvOptions) -> Result<Env, Error> {
        if !(1..=MOST_GAMES).contains(&games) {
            return Err(Error::Argument(format!(
                "there must be from 1 to {MOST_GAMES} games, not {games}"
            )));
        }
        if options.max_plies == Some(0) {
            return Err(Error::Argument("max_plies must be at least 1".into()));
        }
        for (index, start) in options.starts.iter().enumerate() {
            if let Some(ending) = options.ending(start, &start.line.position().legal_moves()) {
                return Err(Error::Argument(format!("start {index} is a finished game: {ending}")));
            }
        }
        let seed = options.seed;
        let unbegun =
            Slot { game: Episode::new(Line::new(Position::startpos())), seed, ended: None };
        let slots = vec![unbegun; games];
        let shared = Shared {
            workers: Workers::new(options.threads)?,
            planes: options.layout.plane_column(),
            masks: options.layout.mask_column(),
            options,
        };
        let mut env = Env { shared: Arc::new(shared), slots };
        env.reseed(seed);
        env.reset();
        Ok(env)
    }

    /// Chooses the starts from now on with another seed.
    pub fn reseed(&mut self, seed: u64) {
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
        for slot in &mut self.slots {
            slot.seed = seeds.random();
        }
    }

    /// Starts all games again. They take the starts in turn.
    pub fn reset(&mut self) {
        let options = &self.shared.options;
        let mut starts = options.starts.iter().cycle();
        for slot in &mut self.slots {
            slot.game = match starts.next() {
                Some(start) => start.clone(),
                None => slot.random_start(options),
            };
            slot.ended = None;
        }
    }

    /// The planes and the masks of the games as they stand.
    ///
    /// # Errors
    /// The memory is refused.
    pub fn observe(&mut self) -> Result<[Array; 2], Error> {
        self.advance(&vec![None; self.slots.len()])
    }

    /// Makes one move in each game. The reward is the mover's: 1 for mate, and otherwise 0.
    ///
    /// # Errors
    /// An action is missing or illegal, or the memory is refused. No game has changed.
    pub fn step(&mut self, actions: &[i64]) -> Result<Transition, Error> {
        let games = self.slots.len();
        if actions.len() != games {
            return Err(Error::Argument(format!(
                "there are {games} games, but {} actions",
                actions.len()
            )));
        }
        let moves = self.read_actions(actions)?;
        let mut rewards = Column::new("f4", &[]).array(games)?;
        let mut done = Column::new("b1", &[]).array(games)?;
        let [planes, masks] = self.advance(&moves)?;
        let rows = rewards.parts(games).flatten().zip(done.parts(games).flatten());
        for ((reward, is_done), ending) in rows.zip(self.endings()) {
            reward.copy_from_slice(&f32::from(ending == Some("checkmate")).to_ne_bytes());
            is_done[0] = ending.is_some().into();
        }
        Ok([planes, masks, rewards, done])
    }

    /// For each game, why it ended in the last step, if it did.
    pub fn endings(&self) -> impl ExactSizeIterator<Item = Option<&str>> {
        self.slots.iter().map(|slot| slot.ended.as_deref().map(|(_, ending)| &**ending))
    }

    /// The planes of the last position of each game that ended in the last step.
    ///
    /// # Errors
    /// The memory is refused.
    pub fn final_planes(&self) -> Result<Array, Error> {
        let ended: Vec<_> = self.slots.iter().filter_map(|slot| slot.ended.as_deref()).collect();
        self.shared.options.layout.planes(ended.into_iter().map(|(game, _)| game.line.clone()))
    }

    /// As they were given.
    pub fn options(&self) -> &EnvOptions {
        &self.shared.options
    }

    /// The state of each game.
    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// The same, for putting a stored state back.
    pub fn slots_mut(&mut self) -> &mut [Slot] {
        &mut self.slots
    }

    /// An environment with copies of some games, their history and their random numbers included.
    ///
    /// # Errors
    /// There is no index, or one is out of range.
    pub fn copy(&self, indices: &[i64]) -> Result<Env, Error> {
        let slots = self.places(indices)?.into_iter().map(|index| self.slots[index].clone());
        Ok(Env { shared: self.shared.clone(), slots: slots.collect() })
    }

    /// Puts the games of a copy in some places, in their order.
    ///
    /// # Errors
    /// An index is out of range, or their number is not that of the copy's games.
    pub fn restore(&mut self, saved: &Env, indices: &[i64]) -> Result<(), Error> {
        if indices.len() != saved.slots.len() {
            let message = format!(
                "the copy has {} games, but there are {} indices",
                saved.slots.len(),
                indices.len()
            );
            return Err(Error::Argument(message));
        }
        for (index, slot) in self.places(indices)?.into_iter().zip(&saved.slots) {
            self.slots[index].clone_from(slot);
        }
        Ok(())
    }

    fn places(&self, indices: &[i64]) -> Result<Vec<usize>, Error> {
        if !(1..=MOST_GAMES).contains(&indices.len()) {
            return Err(Error::Argument(format!("there must be from 1 to {MOST_GAMES} indices")));
        }
        let games = self.slots.len();
        let place = |&index: &i64| {
            let place = usize::try_from(index).ok().filter(|&place| place < games);
            place.ok_or_else(|| {
                Error::Argument(format!("index {index} is not one of the {games} games"))
            })
        };
        indices.iter().map(place).collect()
    }

    fn read_actions(&self, actions: &[i64]) -> Result<Vec<Option<Move>>, Error> {
        let Shared { options, workers, .. } = &*self.shared;
        let parts = self.slots.chunks(GAMES_IN_PART).zip(actions.chunks(GAMES_IN_PART));
        let read =
            |(slot, &action): (&Slot, _)| options.layout.move_at(slot.game.line.position(), action);
        let moves: Vec<Vec<_>> =
            workers.map(parts, |(slots, actions)| slots.iter().zip(actions).map(read).collect());
        let moves = moves.concat();
        let Some(index) = moves.iter().position(Option::is_none) else { return Ok(moves) };
        let fen = self.slots[index].game.line.position().fen().to_string();
        Err(Error::IllegalAction { index, action: actions[index], fen })
    }

    fn advance(&mut self, moves: &[Option<Move>]) -> Result<[Array; 2], Error> {
        let Shared { options, workers, .. } = &*self.shared;
        let mut planes = self.shared.planes.array(moves.len())?;
        let mut masks = self.shared.masks.array(moves.len())?;
        let games = self.slots.chunks_mut(GAMES_IN_PART).zip(moves.chunks(GAMES_IN_PART));
        let rows = planes.parts(GAMES_IN_PART).zip(masks.parts(GAMES_IN_PART));
        workers.map(games.zip(rows), |((slots, moves), (planes, masks)): (_, (Rows, Rows))| {
            for ((slot, &mv), (planes, mask)) in slots.iter_mut().zip(moves).zip(planes.zip(masks))
            {
                slot.advance(mv, options, mask);
                options.layout.write_planes(&slot.game.line, planes);
            }
        });
        Ok([planes, masks])
    }
}
