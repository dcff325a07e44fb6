//! The shaders: the WGSL files here, joined to the functions that the kernel's trace gives.

use bitply_kernel::traced;

/// Threads in a workgroup, and boards in its tile.
pub(super) const TILE: usize = 128;
/// The words that a thread of `clear` or `checksum` takes.
pub(super) const WORDS_PER_THREAD: usize = 16;

/// Each has its file, which says what it does, and lists its settings and buffers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shader {
    Measure,
    List,
    Merge,
    Classify,
    Sort,
    Make,
    Leaves,
    RookLeaves,
    Gather,
    Clear,
    Checksum,
}

impl Shader {
    pub(super) const ALL: [Shader; 11] = [
        Shader::Measure,
        Shader::List,
        Shader::Merge,
        Shader::Classify,
        Shader::Sort,
        Shader::Make,
        Shader::Leaves,
        Shader::RookLeaves,
        Shader::Gather,
        Shader::Clear,
        Shader::Checksum,
    ];

    /// `longest_queue` is the most moves that workgroup memory may hold.
    pub(super) fn source(self, longest_queue: usize) -> String {
        let boards = traced::making() + include_str!("boards.wgsl");
        let links = boards.clone() + include_str!("links.wgsl");
        let queue = |moves_a_board: usize| {
            let queue = longest_queue.min(moves_a_board * TILE);
            let move_bits = traced::MOVE_BITS;
            format!("const QUEUE = {queue}u;\nconst MOVE_BITS = {move_bits}u;\n")
                + include_str!("queue.wgsl")
        };
        let own = match self {
            Shader::Measure => boards + &traced::counting() + include_str!("measure.wgsl"),
            Shader::List => boards + &queue(64) + &traced::listing() + include_str!("list.wgsl"),
            Shader::Merge => links + include_str!("merge.wgsl"),
            Shader::Classify => links + include_str!("classify.wgsl"),
            Shader::Sort => include_str!("sort.wgsl").into(),
            Shader::Make => links + include_str!("make.wgsl"),
            // Only the hazards are queued, and a shorter queue lets more workgroups run at once.
            Shader::Leaves | Shader::RookLeaves => {
                let rules = traced::counting() + &traced::sifting(self == Shader::RookLeaves);
                links + &queue(32) + &rules + include_str!("leaves.wgsl")
            }
            Shader::Gather => include_str!("gather.wgsl").into(),
            Shader::Clear => include_str!("clear.wgsl").into(),
            Shader::Checksum => include_str!("checksum.wgsl").into(),
        };
        format!("const TILE = {TILE}u;\nconst WORDS_PER_THREAD = {WORDS_PER_THREAD}u;\n")
            + include_str!("common.wgsl")
            + &own
            + include_str!("receipt.wgsl")
    }
}
