//! The objects that `serve` shares with the other commands. The JSON is stable; this API is not.

use bitply_core::{Move, Position};
use bitply_perft::{Counter, Stats, Tally};
use serde::{Serialize, Serializer};

/// A count, as a decimal string, since it may outgrow JSON's numbers.
pub struct Decimal(pub u128);

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Every figure but the nodes.
pub struct StatsObject(pub Stats);

impl Serialize for StatsObject {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(self.0.fields().skip(1).map(|(name, figure)| (name, Decimal(figure))))
    }
}

/// A value for each first move, under its UCI text.
struct ByMove<T>(Vec<(String, T)>);

impl<T> ByMove<T> {
    fn new<F: Copy>(position: &Position, figures: &[(Move, F)], wrap: fn(F) -> T) -> ByMove<T> {
        ByMove(figures.iter().map(|&(mv, own)| (position.uci(mv).to_string(), wrap(own))).collect())
    }
}

impl<T: Serialize> Serialize for ByMove<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// The fields that say what counted.
#[derive(Serialize)]
pub struct BackendFields {
    backend: &'static str,
    #[serde(flatten)]
    adapter: Option<AdapterFields>,
}

#[derive(Serialize)]
struct AdapterFields {
    adapter: String,
    driver: String,
    software_adapter: bool,
}

impl BackendFields {
    pub fn new(counter: &Counter) -> BackendFields {
        let adapter = counter.adapter().map(|adapter| AdapterFields {
            adapter: adapter.name().into(),
            driver: adapter.driver().into(),
            software_adapter: adapter.is_software(),
        });
        BackendFields { backend: counter.backend().name(), adapter }
    }
}

/// A finished count.
#[derive(Serialize)]
pub struct CountObject {
    fen: String,
    chess960: bool,
    variant: &'static str,
    depth: u32,
    nodes: Decimal,
    seconds: f64,
    #[serde(flatten)]
    backend: BackendFields,
    method: &'static str,
    threads: usize,
    hash_mib: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    divide: Option<ByMove<Decimal>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<StatsObject>,
    #[serde(skip_serializing_if = "Option::is_none")]
    divide_stats: Option<ByMove<StatsObject>>,
}

impl CountObject {
    pub fn new(
        position: &Position,
        depth: u32,
        counter: &Counter,
        tally: &Tally,
        seconds: f64,
        divide: bool,
    ) -> CountObject {
        let stats_by_move = tally.stats_by_move().filter(|_| divide);
        CountObject {
            fen: position.fen().to_string(),
            chess960: position.is_chess960(),
            variant: position.variant().name(),
            depth,
            nodes: Decimal(tally.nodes()),
            seconds,
            backend: BackendFields::new(counter),
            method: counter.method().name(),
            threads: counter.threads(),
            hash_mib: counter.hash_mib(),
            divide: divide.then(|| ByMove::new(position, tally.by_move(), Decimal)),
            stats: tally.stats().map(StatsObject),
            divide_stats: stats_by_move.map(|stats| ByMove::new(position, stats, StatsObject)),
        }
    }
}
