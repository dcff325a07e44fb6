//! Knuth's estimate of a tree's size, from random paths through it.

use bitply_core::Position;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use rayon::prelude::*;

use super::check_depth;
use crate::{Counter, PerftError, Progress, tree::progress::WHOLE};

/// The samples are shared out in this many parts, each with its own random numbers. So the result
/// does not depend on the threads.
const PARTS: u64 = 1024;

/// An estimate of a count, which is no count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    mean: f64,
    standard_error: f64,
}

impl Estimate {
    /// The estimated number of leaves. Over all seeds, its average is the exact count.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The count lies within two of these of the mean about 19 times in 20. With few samples, or
    /// where a few rare lines hold most of the leaves, it can come out too small.
    pub fn standard_error(&self) -> f64 {
        self.standard_error
    }
}

impl Counter {
    /// Estimates a count from random lines of play, which [`Options::seed`](crate::Options::seed)
    /// chooses. Four times the samples halve the error.
    ///
    /// ```
    /// use bitply_core::Position;
    /// use bitply_perft::{Counter, Options, Progress};
    ///
    /// let counter = Counter::new(Options::new())?;
    /// let estimate = counter.estimate(&Position::startpos(), 13, 20_000, &Progress::new())?;
    /// assert!((estimate.mean() - 1.981e18).abs() < 4.0 * estimate.standard_error());
    /// # Ok::<(), bitply_perft::PerftError>(())
    /// ```
    ///
    /// # Errors
    /// With fewer than 2 samples, past [`MAX_DEPTH`](crate::MAX_DEPTH), on the GPU, or if cancelled.
    pub fn estimate(
        &self,
        position: &Position,
        depth: u32,
        samples: u64,
        progress: &Progress,
    ) -> Result<Estimate, PerftError> {
        check_depth(depth)?;
        self.refuse_gpu("estimate a count")?;
        if samples < 2 {
            return Err(PerftError::TooFewSamples(samples));
        }
        progress.restart();
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(self.options.seed);
        let generators: Vec<_> =
            (0..PARTS).map(|part| (part, Xoshiro256PlusPlus::from_rng(&mut seeds))).collect();
        let sample_part = |(part, mut random)| {
            let mut moments = Moments::default();
            for _ in 0..samples / PARTS + u64::from(part < samples % PARTS) {
                progress.check()?;
                let mean = sample(position.clone(), depth, &mut random);
                moments = moments.merge(Moments { count: 1.0, mean, squares: 0.0 });
            }
            progress.advance(WHOLE / PARTS);
            Ok(moments)
        };
        let parts: Result<Vec<_>, PerftError> =
            self.pool()?.install(|| generators.into_par_iter().map(sample_part).collect());
        let Moments { count, mean, squares } =
            parts?.into_iter().fold(Moments::default(), Moments::merge);
        Ok(Estimate { mean, standard_error: (squares / (count - 1.0) / count).sqrt() })
    }
}

/// The product of the numbers of moves along a random line. That is the inverse of the line's
/// chance, so each leaf adds exactly 1 to the expected value.
fn sample(mut position: Position, depth: u32, random: &mut Xoshiro256PlusPlus) -> f64 {
    let mut product = 1.0;
    for _ in 0..depth {
        let moves = position.legal_moves();
        let Some(&mv) = moves.choose(random) else { return 0.0 };
        product *= moves.len() as f64;
        position.make(mv);
    }
    product
}

#[derive(Clone, Copy, Default)]
struct Moments {
    count: f64,
    mean: f64,
    /// The sum of the squared distances from the mean.
    squares: f64,
}

impl Moments {
    /// Chan's update, which subtracts no large sums from each other.
    fn merge(self, other: Moments) -> Moments {
        let count = self.count + other.count;
        let share = other.count / count.max(1.0);
        let gap = other.mean - self.mean;
        let squares = self.squares + other.squares + gap * gap * self.count * share;
        Moments { count, mean: self.mean + gap * share, squares }
    }
}
