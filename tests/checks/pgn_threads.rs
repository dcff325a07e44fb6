//! Threads and shortcuts give what one reader gives when it gets a byte at a time.

use std::{
    io::{self, Cursor, Read},
    ops::ControlFlow,
};

use bitply_pgn::{
    Filter, Reader, Record,
    parallel::{Parts, Work},
};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::common::seeded;

const GAMES: [&str; 4] = [
    "[Event \"A\"]\n[WhiteElo \"2600\"]\n[Result \"1-0\"]\n\n1. e4 { [%clk 0:05:00] } 1... e5 2. Nf3 Nc6\n3. Bb5! a6?! 4. O-O Nf6?? 5. Bxc6!? dxc6? 1-0\n\n",
    "[Event \"B\"]\n[WhiteElo \"900\"]\n\n1. d4 d5 2. c4 (2. Nf3 Nf6 {one} 3. g3) 2... dxc4 3. Qa4+!! Nc6 1/2-1/2\n\n",
    "[Event \"C\"]\n[Variant \"Atomic\"]\n[Site \"x\"]\n\n1. Nf3 f6 2. e3 e6 3. Nd4 c6 *\n",
    "1. f3 e5 2. g4 Qh4# 0-1\n",
];
const SLIPS: [&[u8]; 30] = [
    b" ",
    b"\n",
    b"\n\n",
    b"\r\n",
    b"{",
    b"}",
    b"(",
    b")",
    b";",
    b"\n%",
    b"\n#",
    b"[",
    b"]",
    b"\"",
    b"\\",
    b" 1. ",
    b"\n1. e4 ",
    b" 1-0\n",
    b" 1 - 0 ",
    b"*",
    b" 0-0 ",
    b"\xe9",
    b"\xc2\xa0",
    b"\xef\xbb\xbf",
    b"\n[Event \"D\"]\n",
    b" {a 1-0\n[Event \"E\"]\n} ",
    b"!?",
    b" Ke9 ",
    b"$1",
    b"\0",
];

/// Gives out so many bytes at a time.
struct Pieces(Cursor<Vec<u8>>, usize);

impl Read for Pieces {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.1.min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

struct Describing;

impl Work for Describing {
    type Shared = ();
    type Kept = String;

    fn begin(&self) {}

    fn take(&self, record: &Record, (): &mut ()) -> String {
        format!("{record} {:?}", record.warnings())
    }
}

fn after_d4() -> Filter {
    Filter::new().position("startpos moves d4").unwrap()
}

fn outcomes(text: &[u8], filter: &Filter, piece: usize, threads: usize) -> (Vec<String>, u64) {
    let input = Box::new(Pieces(Cursor::new(text.into()), piece));
    let settings = Reader::new(io::empty()).matching(filter.clone());
    let (mut games, mut skipped) = (Vec::new(), 0);
    let _ = Parts::new(input, &settings, threads).for_each::<_, ()>(&Describing, |part| {
        skipped += part.skipped;
        for game in part.games {
            games.push(format!("{:?}", (game.number, game.line, game.latin_1_line, game.kept)));
        }
        ControlFlow::Continue(())
    });
    (games, skipped)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_messy_file_reads_the_same_in_any_way(
        games in vec(select(&GAMES[..]), 1..10),
        slips in vec((any::<usize>(), select(&SLIPS[..])), 0..6),
        piece in 20..300_usize,
    ) {
        let mut text = games.concat().into_bytes();
        for (place, slip) in slips {
            let place = place % text.len();
            text.splice(place..place, slip.iter().copied());
        }
        for filter in [Filter::new(), Filter::new().tag("WhiteElo>2000").unwrap(), after_d4()] {
            let plain = outcomes(&text, &filter, 1, 1);
            let shown = String::from_utf8_lossy(&text);
            prop_assert_eq!(&outcomes(&text, &filter, usize::MAX, 1), &plain, "{}", shown);
            prop_assert_eq!(&outcomes(&text, &filter, piece, 3), &plain, "{}", shown);
        }
    }
}

#[test]
fn a_long_file_keeps_its_order_even_where_it_cannot_be_cut() {
    let text =
        GAMES.concat().repeat(3000) + &format!("1. e5 {{{}}} *\n", "x".repeat(3 << 20)) + GAMES[0];
    let read = |threads| outcomes(text.as_bytes(), &Filter::new(), usize::MAX, threads);
    let one = read(1);
    assert_eq!(one.0.len(), 12_002);
    assert!(read(4) == one);
}

#[test]
fn only_a_game_that_is_kept_is_reported_as_latin_1() {
    let text = [&b"[White \"Caf\xe9\"]\n1. e4 *\n"[..], b"[White \"Zo\xeb\"]\n1. d4 *\n"].concat();
    for threads in [1, 3] {
        let (games, skipped) = outcomes(&text, &after_d4(), 20, threads);
        assert!(games[0].starts_with("(1, 3, Some(3),") && skipped == 1, "{games:?}");
    }
}
