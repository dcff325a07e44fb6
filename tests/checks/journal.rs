use std::{fs, path::Path};

use bitply_core::Position;
use bitply_perft::{
    Counter, Journal, Kind, Options, PerftError, Progress, Tally, perft, work_units,
};

use crate::common::*;

const KINGS: &str = "k7/8/8/8/8/8/8/K7 w";

/// The tally, and the number of units that the file already had.
fn complete(
    path: &Path,
    position: &Position,
    depth: u32,
    kind: Kind,
) -> Result<(Tally, usize), PerftError> {
    let mut journal = Journal::open(path, position, depth, kind)?;
    let resumed = journal.finished_units();
    Ok((
        Counter::new(Options::new().hash_mib(1))?.complete(&mut journal, &Progress::new())?,
        resumed,
    ))
}

#[test]
fn work_units_are_the_distinct_positions() {
    let sizes = [0, 1, 2, 3, 4].map(|ply| work_units(&Position::startpos(), ply).unwrap().len());
    assert_eq!(sizes, [1, 20, 400, 5362, 72_078]);
    assert_eq!(work_units(&Position::startpos(), 5).unwrap_err().code(), "split_too_deep");
    for position in varied_positions(20, 400)
        .iter()
        .step_by(10)
        .filter(|position| position.legal_move_count() < 40)
    {
        let units = work_units(position, 2).unwrap();
        let weighted = units
            .iter()
            .map(|unit| u128::from(unit.multiplicity()) * perft(unit.position(), 2).unwrap());
        assert_eq!(weighted.sum::<u128>(), perft(position, 4).unwrap());
    }
}

#[test]
fn a_journalled_count_equals_a_plain_one_and_is_read_back_whole() {
    let folder = tempfile::tempdir().unwrap();
    let counter = Counter::new(Options::new().hash_mib(8)).unwrap();
    let cases = [
        (KINGS, 0),
        (KINGS, 1),
        (KINGS, 2),
        (KINGS, 16),
        ("4k3/8/8/8/8/8/8/4K2R w K", 9),
        ("R5k1/5ppp/8/8/8/8/8/4K3 b", 9),
    ];
    for (number, (fen, depth)) in cases.into_iter().enumerate() {
        for kind in [Kind::Nodes, Kind::Stats] {
            let path = folder.path().join(format!("{number} {kind:?}"));
            let position = position(fen);
            let expected = counter.tally(&position, depth, kind, &Progress::new()).unwrap();
            assert_eq!(complete(&path, &position, depth, kind).unwrap(), (expected.clone(), 0));
            let written = fs::read(&path).unwrap();
            assert_eq!(complete(&path, &position, depth, kind).unwrap().0, expected);
            assert_eq!(fs::read(&path).unwrap(), written);
        }
    }
}

#[test]
fn a_cut_or_a_flipped_bit_at_any_byte_never_gives_a_wrong_count() {
    let folder = tempfile::tempdir().unwrap();
    let kings = position(KINGS);
    let path = folder.path().join("journal");
    let (expected, _) = complete(&path, &kings, 8, Kind::Nodes).unwrap();
    let whole = fs::read(&path).unwrap();
    let header = whole.iter().position(|&byte| byte == b'\n').unwrap();
    for at in 0..whole.len() {
        fs::write(&path, &whole[..at]).unwrap();
        assert_eq!(complete(&path, &kings, 8, Kind::Nodes).unwrap().0, expected, "cut at {at}");
        assert!(fs::read(&path).unwrap().starts_with(&whole[..at]));
        assert_eq!(
            complete(&path, &kings, 8, Kind::Nodes).unwrap(),
            (expected.clone(), 9),
            "cut at {at}"
        );

        let mut flipped = whole.clone();
        flipped[at] ^= 1;
        fs::write(&path, &flipped).unwrap();
        match complete(&path, &kings, 8, Kind::Nodes) {
            Ok((tally, resumed)) => {
                assert!(at > header && tally == expected && (7..9).contains(&resumed))
            }
            Err(error) => assert!(
                at <= header
                    && error.code() == "bad_journal"
                    && fs::read(&path).unwrap() == flipped
            ),
        }
    }
}

/// Written from the format's description, with another split than the usual one. Every release
/// must keep reading it.
#[test]
fn journal_version_1() {
    let folder = tempfile::tempdir().unwrap();
    let sample = project_file("tests/cases/version-1.journal");
    let path = folder.path().join("journal");
    for text in [sample.clone(), sample.replace('\n', "\r\n")] {
        fs::write(&path, text).unwrap();
        let (tally, resumed) = complete(&path, &Position::startpos(), 4, Kind::Nodes).unwrap();
        assert_eq!((tally.nodes(), resumed), (197_281, 12));
    }
    fs::write(&path, sample.replace("journal 1", "journal 3")).unwrap();
    assert!(
        complete(&path, &Position::startpos(), 4, Kind::Nodes)
            .unwrap_err()
            .to_string()
            .contains("format version 3")
    );
}
