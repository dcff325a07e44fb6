//! Files that release 0.1.0 wrote. `tests/cases/README.md` says how.

use std::fs;

use bitply_core::{Color, Position};
use bitply_game::{Game, Status};
use bitply_perft::{Counter, Journal, Kind, Options, Progress};

use crate::common::*;

#[test]
fn its_journals_resume() {
    let folder = tempfile::tempdir().unwrap();
    let counter = Counter::new(Options::new().hash_mib(8)).unwrap();
    for (name, root, depth, kind, nodes) in [
        ("stopped", "startpos", 8, Kind::Nodes, 84_998_978_956),
        ("stats", "kiwipete", 4, Kind::Stats, 4_085_603),
    ] {
        let text = project_file(&format!("tests/cases/0.1.0/{name}.journal"));
        let path = folder.path().join(name);
        fs::write(&path, &text).unwrap();
        let root = bitply_core::read_position(root, false).unwrap();
        let mut journal = Journal::open(&path, &root, depth, kind).unwrap();
        assert_eq!(journal.finished_units(), text.lines().count() - 1);
        let recounts = counter.recheck(&journal, 48, &Progress::new()).unwrap();
        assert!(recounts.iter().all(|unit| unit.recorded() == unit.recounted()));
        assert_eq!(counter.complete(&mut journal, &Progress::new()).unwrap().nodes(), nodes);
    }
}

#[test]
fn its_packed_positions_unpack() {
    let (packed, _) = include_bytes!("../cases/0.1.0/positions.packed").as_chunks();
    let fens = project_file("tests/cases/0.1.0/positions.fen");
    assert_eq!((packed.len(), fens.lines().count()), (40, 40));
    for (bytes, line) in packed.iter().zip(fens.lines()) {
        let (fen, chess960) = line.split_once(", ").unwrap();
        assert_eq!(Position::unpack(bytes).unwrap(), read_fen(fen, chess960 == "true").unwrap());
    }
}

#[test]
fn its_saved_game_loads_whole() {
    let text = project_file("tests/cases/0.1.0/game.json");
    let mut game: Game = serde_json::from_str(&text).unwrap();
    assert_eq!(serde_json::to_string(&game).unwrap(), text);
    assert_eq!((game.player(Color::White), game.history().len()), ("Zoë \"Z\"", 4));
    while game.redo().is_ok() {}
    assert_eq!((game.status(), game.winner()), (Status::Resigned, Some(Color::Black)));
}
