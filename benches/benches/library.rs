//! Criterion benchmarks: `cargo bench -p bitply-benches`.

use std::hint::black_box;

use bitply_benches::{REFERENCE, varied_positions};
use bitply_core::{Position, attacks};
use bitply_game::Game;
use bitply_perft::{Backend, Counter, Method, Options, Progress};
use criterion::{Criterion, Throughput};

/// Times one call on each of the varied positions.
fn per_position<T>(
    criterion: &mut Criterion,
    name: &str,
    mut call: impl FnMut(&mut Position) -> T,
) {
    let mut positions = varied_positions();
    let (group, name) = name.split_once('/').expect("a name is group/function");
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(positions.len() as u64));
    group.bench_function(name, |bencher| {
        bencher.iter(|| {
            for position in &mut positions {
                black_box(&call(position));
            }
        });
    });
}

fn core(criterion: &mut Criterion) {
    per_position(criterion, "attacks/queen", |p| attacks::queen(p.king(p.turn()), p.occupied()));
    per_position(criterion, "attacks/checkers", |p| p.checkers());
    per_position(criterion, "generation/list", |p| black_box(&p.legal_moves()).len());
    per_position(criterion, "generation/count", |p| p.legal_move_count());
    per_position(criterion, "generation/plain", |p| {
        black_box(&p.pseudo_legal_moves(p.turn())).len()
    });
    per_position(criterion, "make/all moves, with unmake", |position| {
        for mv in &position.legal_moves() {
            let undo = position.make(mv);
            black_box(&mut *position).unmake(undo);
        }
    });
    per_position(criterion, "fen/write", |p| p.fen().to_string());
    let fens: Vec<_> =
        varied_positions().iter().map(|position| position.fen().to_string()).collect();
    let mut fens = fens.iter().cycle();
    per_position(criterion, "fen/read", |_| fens.next().map(|fen| Position::from_fen(fen)));
}

fn perft(criterion: &mut Criterion) {
    let kiwipete = Position::from_fen(REFERENCE[1].1).unwrap();
    let progress = Progress::new();
    let fast =
        Backend::available().map(|backend| (backend.name(), Options::new().backend(backend)));
    let others =
        Method::ALL[1..].iter().map(|&method| (method.name(), Options::new().method(method)));
    for (name, options) in fast.chain(others) {
        let counter = Counter::new(options.threads(1)).unwrap();
        criterion.bench_function(&format!("perft/Kiwipete 4/{name}"), |bencher| {
            bencher.iter(|| counter.count(&kiwipete, 4, &progress).unwrap());
        });
    }
    let positions = varied_positions();
    criterion.bench_function("perft/batch of 4096 move counts", |bencher| {
        bencher.iter(|| bitply_perft::count_legal_moves(&positions));
    });
}

/// A flag falls in each of the varied positions in turn, so this is the mean of ordinary timeouts.
fn timeout(criterion: &mut Criterion) {
    let mut games: Vec<_> = varied_positions().into_iter().map(Game::from_position).collect();
    games.retain(|game| !game.status().is_over());
    let mut games = games.iter().cycle();
    criterion.bench_function("game/timeout", |bencher| {
        bencher.iter(|| games.next().cloned().map(|mut game| game.time_out(game.turn())));
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    core(&mut criterion);
    perft(&mut criterion);
    timeout(&mut criterion);
    criterion.final_summary();
}
