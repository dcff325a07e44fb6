//! The standard's export format.

use bitply_pgn::{Element, Reader, Record};
use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::common::seeded;

fn record(text: &str) -> Record {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

fn exported(text: &str) -> String {
    record(text).export().to_string()
}

fn movetext(text: &str) -> String {
    exported(text).split("\n\n").nth(1).unwrap().into()
}

#[test]
fn the_export_format_is_strict() {
    let words = "word ".repeat(14);
    let text = format!(
        "[Z \"1\"][black \"B\tC\"][Date \"2024-1-5\"][ECO \"A\"][Z \"2\"][FEN \"rk5r/8/8/8/8/8/8/RK5R w KQkq\"]\n\
         ⌓ Rh2 ;a }} b\n(=) ({{none}}) Rh7 {{{words}[%clk 0:01:00]}} 1/2-0"
    );
    let expected = r#"[Event "?"]
[Site "?"]
[Date "2024.01.05"]
[Round "?"]
[White "?"]
[Black "B C"]
[Result "*"]
[ECO "A"]
[FEN "rk5r/8/8/8/8/8/8/RK5R w KQkq - 0 1"]
[SetUp "1"]
[Variant "Chess960"]
[Z "1"]

1. Rh2 $142 {a ) b} {none} 1... Rh7 {word word word word word word word word
word word word word word word [%clk 0:01:00]} {1/2-0} *

"#;
    assert_eq!(exported(&text), expected);
}

#[test]
fn blacks_move_is_numbered_after_a_glyph() {
    assert_eq!(movetext("e4! e5 Nf3 Nc6? Bb5 *"), "1. e4 $1 1... e5 2. Nf3 Nc6 $2 3. Bb5 *");
}

#[test]
fn a_line_holds_as_many_tokens_as_fit() {
    let text = movetext(&"Nf3 Nf6 Ng1 Ng8 ".repeat(20));
    for (line, next) in text.lines().zip(text.lines().skip(1)) {
        let token = next.split(' ').next().unwrap();
        assert!(line.len() < 80 && line.len() + 1 + token.len() >= 80, "{text}");
    }
}

#[test]
fn a_date_is_standard_and_what_it_loses_is_kept() {
    for (written, date, is_kept) in [
        ("2024.02.29", "2024.02.29", false),
        ("19??.??.??", "19??.??.??", false),
        ("2024.00.00", "2024.??.??", false),
        ("2024", "2024.??.??", false),
        ("20240105", "2024.01.05", false),
        ("31.12.2024", "2024.12.31", false),
        ("12/31/2024", "2024.12.31", false),
        ("5/5/2024", "2024.05.05", false),
        ("??", "????.??.??", false),
        ("01/02/2024", "2024.??.??", true),
        ("2000.02.29", "2000.02.29", false),
        ("1900.02.29", "1900.??.??", true),
        ("2023.02.29", "2023.??.??", true),
        ("2024.13.45", "2024.??.??", true),
        ("2024.001.05", "2024.??.??", true),
        ("2024-01-05T10:30", "2024.01.05", true),
        ("May 5, 1999", "1999.??.??", true),
        ("24.1.5", "????.??.??", true),
        ("yesterday", "????.??.??", true),
    ] {
        for name in ["Date", "EventDate", "UTCDate"] {
            let again = record(&exported(&format!("[{name} \"{written}\"] *")));
            assert_eq!(again.tag(name), Some(date), "{written}");
            assert_eq!(again.tag(&format!("Original{name}")), is_kept.then_some(written));
        }
    }
}

#[test]
fn a_tags_name_is_repaired_and_displaces_no_other() {
    let again =
        record(&exported("[a-b \"1\"][A_b \"2\"][_x \"3\"][9+ \"4\"][a-b \"5\"][eco \"6\"] *"));
    assert_eq!(
        again.tags().skip(7).collect::<Vec<_>>(),
        [("A_b", "2"), ("A_b_2", "1"), ("Eco", "6"), ("X9_", "4"), ("X_x", "3")]
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_line_is_short_and_no_text_is_lost(
        comment in r"(é{1,200}|%{1,90}|\[%cal | %a| |\]|word){0,12}",
        depth in 0..120_usize,
    ) {
        let text = format!("e4 {}{{{comment}}}{} *", "(d4 ".repeat(depth), ")".repeat(depth));
        for line in movetext(&text).lines() {
            prop_assert!(line.chars().count() < 80 && !line.starts_with('%'), "{line}");
            prop_assert!(!line.ends_with(' '), "{line}");
        }
        let without_spaces = |record: Record| -> Vec<String> {
            let describe = |element| match element {
                Element::Comment(text) => text.replace([' ', '\n'], ""),
                other => format!("{other:?}"),
            };
            record.elements().map(describe).collect()
        };
        prop_assert_eq!(without_spaces(record(&exported(&text))), without_spaces(record(&text)));
    }
}
