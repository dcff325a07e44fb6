//! Passing over a game that is bad or not wanted, without reading its moves.

use std::io::Read;

use crate::{
    PgnError,
    draft::Section,
    latin_1::decode,
    lexer::Lexer,
    reader::{is_tag, peek},
    token::Kind,
    usual, word,
};

/// How far the game had come.
pub(crate) struct Abandoned {
    pub(crate) section: Section,
    pub(crate) depth: usize,
    pub(crate) has_tags: bool,
}

/// Passes over a game, up to its result, or to the tags or the `1.` that follow its moves.
#[inline(never)]
pub(crate) fn skip_rest(lexer: &mut Lexer<impl Read>, game: Abandoned) -> Result<(), PgnError> {
    let Abandoned { mut section, mut depth, has_tags } = game;
    let mut is_first = true;
    loop {
        let (kind, length) = peek(lexer)?;
        let is_tag = is_tag(lexer, kind);
        let is_comment = matches!(kind, Kind::Comment { .. } | Kind::LineComment);
        let is_main_word = kind == Kind::Word && depth == 0;
        let is_next_game = match section {
            Section::AfterResult => !is_comment,
            Section::Moves if is_main_word => {
                word::is_first_number(lexer.bytes(length)) && (!has_tags || lexer.starts_line())
            }
            Section::Moves => is_tag,
            _ => false,
        };
        if kind == Kind::End || is_next_game && !is_first {
            return Ok(());
        }
        if is_main_word && word::has_result(&decode(lexer.bytes(length))) {
            section = Section::AfterResult;
        }
        depth = (depth + usize::from(kind == Kind::Open))
            .saturating_sub(usize::from(kind == Kind::Close));
        if !is_tag && !is_comment {
            section = section.max(Section::Moves);
        }
        lexer.advance(kind, length);
        is_first = false;
        if section == Section::Moves {
            // No usual token can end a game.
            let (mut rest, mut line) = (lexer.unread(), lexer.line());
            while let Some((_, length)) = usual::token(rest) {
                line += u64::from(rest[0] == b'\n');
                rest = &rest[length..];
            }
            lexer.pass(lexer.unread().len() - rest.len(), line);
        }
    }
}
