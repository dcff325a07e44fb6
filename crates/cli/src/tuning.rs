//! The flags that say how to count.

use bitply_core::Position;
use bitply_perft::{Backend, Counter, Method, Options, PerftError};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::format::{counted, grouped};

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Tuning")]
pub struct Tuning {
    /// Threads to count on [default: every core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// Size of the cache, or of the GPU's memory for merging; 0 turns it off [default: suits the work and the machine]
    #[arg(long, value_name = "MIB")]
    hash: Option<u64>,

    /// What the fast method runs on; auto is the CPU's best vector instructions
    #[arg(long, default_value = "auto", value_parser = backend_parser())]
    pub backend: Backend,

    /// The card of --backend gpu: its number from 0, or a part of its name [default: the best]
    #[arg(long, value_name = "CARD")]
    adapter: Option<String>,

    /// fast takes any exact shortcut; list builds every move list; full also makes every leaf;
    /// reference tries and undoes pseudo-legal moves. Only fast uses the cache
    #[arg(long, default_value = "fast", value_parser = method_parser())]
    method: Method,

    /// Chooses the cache's keys and any random samples; repeat a count with another to confirm it [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// Report progress in plain lines on standard error, for logs
    #[arg(long)]
    pub progress: bool,
}

impl Tuning {
    pub fn is_on_gpu(&self) -> bool {
        self.backend == Backend::Gpu
    }

    /// Whether one counter suits every depth.
    pub fn has_fixed_hash(&self) -> bool {
        self.hash.is_some() || self.is_on_gpu()
    }

    pub fn counter(&self, position: &Position, depth: u32) -> Result<Counter, PerftError> {
        let mut options = match self.hash {
            Some(mib) => Options::new().hash_mib(mib),
            None => Options::suited_to(position, depth),
        };
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        if let Some(adapter) = &self.adapter {
            options = options.adapter(adapter);
        }
        Counter::new(options.backend(self.backend).method(self.method).seed(self.seed.unwrap_or(0)))
    }
}

/// How a counter counts, in words.
pub fn describe(counter: &Counter) -> String {
    if let Some(adapter) = counter.adapter() {
        return match counter.hash_mib() {
            0 => format!("fast on gpu, {adapter}, no merging"),
            mib => format!("fast on gpu, {adapter}, merging within {} MiB", grouped(mib)),
        };
    }
    let threads = counted(counter.threads() as u64, "thread");
    match (counter.method(), counter.hash_mib()) {
        (Method::Fast, 0) => format!("fast on {}, {threads}, no cache", counter.backend()),
        (Method::Fast, mib) => {
            format!("fast on {}, {threads}, {} MiB cache", counter.backend(), grouped(mib))
        }
        (method, _) => format!("{method}, {threads}"),
    }
}

fn backend_parser() -> impl TypedValueParser<Value = Backend> {
    let names = ["auto"].into_iter().chain(Backend::ALL.iter().map(|backend| backend.name()));
    PossibleValuesParser::new(names).map(|name| {
        Backend::ALL
            .iter()
            .copied()
            .find(|backend| backend.name() == name)
            .unwrap_or_else(Backend::best)
    })
}

fn method_parser() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::ALL.iter().map(|method| method.name())).map(|name| {
        Method::ALL.iter().copied().find(|method| method.name() == name).unwrap_or_default()
    })
}
