//! A quick comparison of a device with the CPU, since drivers miscompile.

use bitply_core::Position;
use bitply_kernel::Node;

use super::{
    device::Device,
    shaders::TILE,
    steps::{Counts, Links, Steps},
    walk::Walk,
};
use crate::{
    PerftError, Progress,
    backend::{best_kernel, gpu_error::Fault},
    tree::{Tree, fast::Fast},
};

/// Between them they have every special move, at each of the plies that a shader of its own makes.
const FENS: [&str; 8] = [
    // Castling, en passant and pins, with every kind of piece.
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
    // Promotions with and without capture, and checks.
    "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - -",
    // En passant along both diagonals, beside Chess960 castling on both wings.
    "1r2k1r1/2p3p1/8/1P1PpP2/1p1p3p/7n/2P3P1/1R3KR1 w GBgb e6",
    // So many queens that the queue overflows.
    "kn1Q1Q1Q/pp6/7Q/q4Q2/2q4Q/q7/6PP/1q1q1qNK w - -",
    // Rook endings, which have their own version of the kernel: with en passant that would
    // uncover the king, with promotions, and with castling.
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -",
    "8/6k1/1P6/2pP4/8/3K4/6p1/7R w - c6",
    "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -",
    // Pawns at home, whose moves make several classes.
    "k7/4pppp/8/8/8/8/4PPPP/K7 w - -",
];
const ROOMY_WORDS: usize = 1 << 18;
/// So few that the second ply is cut by classes, and the third by parents.
const CRAMPED_WORDS: usize = 768;

pub(super) fn run(device: &Device) -> Result<(), PerftError> {
    let positions = FENS.map(|fen| Position::from_fen(fen).expect("the FEN is valid"));
    let roots = positions.each_ref().map(Node::new);
    for depth in 1..=3 {
        compare(device, &roots[..4], depth, ROOMY_WORDS, depth > 2)?;
        compare(device, &roots[4..], depth, ROOMY_WORDS, false)?;
    }
    compare(device, &roots[2..], 4, ROOMY_WORDS, true)?;
    compare(device, &roots[7..], 5, CRAMPED_WORDS, true)?;
    // Only a whole tile of these overflows the queue that lists moves.
    compare(device, &[roots[3]; TILE], 3, ROOMY_WORDS, true)?;
    add_wide_counts(device)
}

fn compare(
    device: &Device,
    roots: &[Node],
    depth: u32,
    budget: usize,
    merges: bool,
) -> Result<(), PerftError> {
    let cpu = Fast { kernel: best_kernel(), cache: None };
    let on_cpu = |root: &Node| match depth {
        ..=Fast::SERIAL_DEPTH => cpu.count_serially(root, depth),
        _ => cpu.children(root).iter().map(|child| cpu.count_serially(child, depth - 1)).sum(),
    };
    let expected: Vec<u128> = roots.iter().map(on_cpu).collect();
    let steps = Steps { device, progress: &Progress::new() };
    match Walk::new(steps, budget, merges, &mut drop).count_roots(roots, depth, 0) {
        Ok(counts) if counts == expected => Ok(()),
        Ok(counts) => Err(mismatch(device, format!("counted {counts:?}, not {expected:?}"))),
        Err(PerftError::Overflow) => Err(mismatch(device, "overflowed".into())),
        Err(error) => Err(error),
    }
}

/// Carries through all four limbs, and then out of them.
fn add_wide_counts(device: &Device) -> Result<(), PerftError> {
    const LINKS: usize = 300;
    const DEPTH: u32 = 20;
    const COUNT: u128 = u128::MAX / LINKS as u128;
    let steps = Steps { device, progress: &Progress::new() };
    let links = Links { parents: device.zeros(LINKS)?, targets: device.zeros(LINKS)?, len: LINKS };
    let count = device.upload(&[0, 32, 64, 96].map(|shift| (COUNT >> shift) as u32))?;
    let total = device.zeros(4)?;
    let add = || {
        steps.gather(&links, Counts { buffer: &count, children: 0..1, depth: DEPTH }, &total)?;
        steps.download(&total, DEPTH + 1)
    };
    match [add(), add()] {
        [Ok(sum), Err(PerftError::Overflow)] if sum == [COUNT * LINKS as u128] => Ok(()),
        [Err(error @ PerftError::Gpu(_)), _] | [_, Err(error @ PerftError::Gpu(_))] => Err(error),
        _ => Err(mismatch(device, "added counts of 128 bits wrongly".into())),
    }
}

fn mismatch(device: &Device, what: String) -> PerftError {
    Fault::Miscounts(device.adapter.clone(), format!("in the self-test it {what}")).into()
}
