//! The objects that `serve` shares with the other commands. The JSON is stable; this API is not.

use bitply_core::Position;
use bitply_perft::{Counter, Stats, Tally};
use serde_json::{Value, json};

/// A finished count.
pub struct Count<'a> {
    pub position: &'a Position,
    pub depth: u32,
    pub counter: &'a Counter,
    pub tally: &'a Tally,
    pub seconds: f64,
}

impl Count<'_> {
    pub fn to_json(&self, divide: bool) -> Value {
        let Count { position, depth, counter, tally, seconds } = self;
        let mut object = json!({
            "fen": position.fen().to_string(),
            "chess960": position.is_chess960(),
            "depth": depth,
            "nodes": tally.nodes().to_string(),
            "seconds": seconds,
            "backend": counter.backend().name(),
            "method": counter.method().name(),
            "threads": counter.threads(),
            "hash_mib": counter.hash_mib(),
        });
        add_adapter(&mut object, counter);
        if divide {
            let counts = tally.by_move().iter();
            object["divide"] = counts
                .map(|&(mv, nodes)| (position.uci(mv).to_string(), nodes.to_string()))
                .collect();
        }
        if let Some(stats) = tally.stats() {
            object["stats"] = stats_object(stats);
        }
        if let Some(by_move) = tally.stats_by_move().filter(|_| divide) {
            let by_move = by_move.iter();
            object["divide_stats"] = by_move
                .map(|&(mv, stats)| (position.uci(mv).to_string(), stats_object(stats)))
                .collect();
        }
        object
    }
}

/// Every figure but the nodes.
pub fn stats_object(stats: Stats) -> Value {
    stats.fields().skip(1).map(|(name, figure)| (name, figure.to_string())).collect()
}

/// Adds the fields that say which adapter counted, if one did.
pub fn add_adapter(object: &mut Value, counter: &Counter) {
    if let Some(adapter) = counter.adapter() {
        object["adapter"] = adapter.name().into();
        object["driver"] = adapter.driver().into();
        object["software_adapter"] = adapter.is_software().into();
    }
}
