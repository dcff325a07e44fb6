//! Seeded edits of annotated games, against a plain tree that makes the same edits.

use bitply_core::{Move, Position};
use bitply_pgn::{GameResult, Node, NodeId, Reader, Record};
use pretty_assertions::assert_eq;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::common::*;

const GAMES: [&str; 4] = [
    "{root} 1. c4 {A} (1. b3) {C} $1 ({s} $142 1. d4 {t} (1. e4 {u}) {v} d5) e5 {x} {y} *",
    "1. d4 d5 ({[%eval 0.6]} 1... f5 {own} ({deep} 1... c5) 2. e4) ({alone}) 2. c4 *",
    "1. f3 e5 2. g4 (2. e4 Qh4+) Qh4# {mate} (2... d5) 0-1",
    "[FEN \"7k/8/5K2/6Q1/8/8/8/8 w - -\"] 1. Qg7# (1. Qg6 {stalemate}) (1. Qg1) 1-0",
];
const COMMENTS: [&str; 9] = [
    "",
    "plain",
    "two\nlines",
    "a}b } {c",
    "}",
    "x\n[Event \"y\"]\n{ 1. d4",
    "% not an escape\n; nor a comment",
    "\u{e9} \\ \"1-0\" (",
    "[%clk 0:03:00]",
];

#[derive(Clone, Debug, Default, PartialEq)]
struct Plain {
    played: Option<Move>,
    starting_comment: String,
    comment: String,
    nags: Vec<u8>,
    children: Vec<Plain>,
}

impl Plain {
    fn of(node: Node) -> Plain {
        Plain {
            played: node.played(),
            starting_comment: node.starting_comment().into(),
            comment: node.comment().into(),
            nags: node.nags().into(),
            children: node.children().map(Plain::of).collect(),
        }
    }

    fn at(&mut self, path: &[usize]) -> &mut Plain {
        path.iter().fold(self, |node, &index| &mut node.children[index])
    }

    fn join_first_childs_comments(&mut self) {
        let Some(first) = self.children.first_mut() else { return };
        let start = std::mem::take(&mut first.starting_comment);
        let space = if first.comment.starts_with('}') { "" } else { " " };
        first.comment = format!("{start}{space}{}", first.comment).trim().into();
    }
}

/// A node, and the index of each child on the way to it.
fn random_node(record: &Record, random: &mut Xoshiro256PlusPlus) -> (NodeId, Vec<usize>) {
    let mut node = record.root();
    let mut path = Vec::new();
    while node.children().len() > 0 && random.random_bool(0.75) {
        path.push(random.random_range(0..node.children().len()));
        node = node.children().nth(path[path.len() - 1]).unwrap();
    }
    (node.id(), path)
}

fn edit_both(record: &mut Record, plain: &mut Plain, random: &mut Xoshiro256PlusPlus) {
    let (id, path) = random_node(record, random);
    let mut node = record.node_mut(id).unwrap();
    match (random.random_range(0..7), path.split_last()) {
        (0, _) => {
            let text = *COMMENTS.choose(random).unwrap();
            node.set_comment(text).unwrap();
            plain.at(&path).comment = text.into();
        }
        (1, _) => {
            let nags = &[3, 14, 0][..random.random_range(0..=3)];
            node.set_nags(nags);
            plain.at(&path).nags = nags.into();
        }
        (2, Some((&index, parent))) => {
            node.remove().unwrap();
            plain.at(parent).children.remove(index);
            plain.at(parent).join_first_childs_comments();
        }
        (3 | 4, _) => {
            node.promote();
            if let Some(branch) = path.iter().rposition(|&index| index > 0) {
                let parent = plain.at(&path[..branch]);
                parent.children[..=path[branch]].rotate_right(1);
                parent.join_first_childs_comments();
            }
        }
        _ => {
            let moves = node.as_node().position().legal_moves();
            let Some(&mv) = moves.choose(random) else { return };
            node.add_move(mv).unwrap();
            let children = &mut plain.at(&path).children;
            if children.iter().all(|child| child.played != Some(mv)) {
                children.push(Plain { played: Some(mv), ..Plain::default() });
            }
        }
    }
}

fn result_of(end: &Position) -> GameResult {
    match end {
        _ if end.is_checkmate() => GameResult::Won(!end.turn()),
        _ if end.is_stalemate() => GameResult::Drawn,
        _ => GameResult::Unknown,
    }
}

#[test]
fn after_any_edits_the_text_reads_back_as_the_same_tree() {
    let read = |text: &str| Reader::new(text.as_bytes()).next().unwrap().unwrap();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(21);
    for game in GAMES.iter().cycle().take(scaled(400)) {
        let mut record = read(game);
        record.set_result(record.result());
        record.set_tag("PlyCount", &record.main_line().count().to_string()).unwrap();
        let mut plain = Plain::of(record.root());
        for _ in 0..25 {
            edit_both(&mut record, &mut plain, &mut random);
            let text = record.to_string();
            let again = read(&text);
            assert_eq!(Plain::of(record.root()), plain, "{text}");
            assert_eq!(Plain::of(again.root()), plain, "{text}");
            assert_eq!(
                (&again, again.end(), again.status()),
                (&record, record.end(), record.status())
            );

            let plies = again.main_line().count().to_string();
            let result = result_of(again.end()).to_string();
            assert_eq!(record.result().to_string(), result, "{text}");
            assert_eq!(
                [again.tag("PlyCount"), again.tag("Result")],
                [Some(&*plies), Some(&*result)]
            );
        }
    }
}
