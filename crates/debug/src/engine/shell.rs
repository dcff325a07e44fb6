//! Command lines, as a user types them and can paste them into a shell.

use std::path::Path;

use bitply_uci::Failure;

/// Splits a command as a shell would, though none runs it. A path to a file is taken whole.
pub fn words(command: &str) -> Result<Vec<String>, Failure> {
    let escaped = if cfg!(windows) { command.replace('\\', "/") } else { command.into() };
    let words = if Path::new(command).is_file() {
        Some(vec![command.into()])
    } else {
        shlex::split(&escaped)
    };
    words
        .filter(|words| !words.is_empty())
        .ok_or(Failure::CannotStart("it is empty, or has an unclosed quote".into()))
}

/// The words, quoted so that the shell passes each one on unchanged.
pub fn line(words: &[String]) -> String {
    if cfg!(windows) {
        words.iter().map(|word| quoted_for_windows(word)).collect::<Vec<_>>().join(" ")
    } else {
        // Quoting fails only on a NUL, which no argument can hold.
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
    }
}

/// Quotes a word for `cmd.exe`, which knows only double quotes.
fn quoted_for_windows(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "-_./\\:".contains(symbol);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    // The program reads `\"` as a quote, so the backslashes before any quote are doubled.
    let pieces = word.split('"').map(|piece| {
        let backslashes = &piece[piece.trim_end_matches('\\').len()..];
        format!("{piece}{backslashes}")
    });
    let quoted = format!("\"{}\"", pieces.collect::<Vec<_>>().join("\\\""));
    if !word.contains(['"', '%']) {
        return quoted;
    }
    // To the shell, `\"` ends the quotes, and `%NAME%` is expanded even inside them. So such a word
    // is protected by a caret before each of the shell's special characters.
    let with_caret =
        |symbol| "\"%^&|<>()".contains(symbol).then_some('^').into_iter().chain([symbol]);
    quoted.chars().flat_map(with_caret).collect()
}

#[test]
fn windows_words_are_quoted() {
    for (word, quoted) in [
        (r"C:\engines\a.exe", r"C:\engines\a.exe"),
        ("perft {depth}", "\"perft {depth}\""),
        (r#""C:\my engine.exe" & x"#, r#"^"\^"C:\my engine.exe\^" ^& x^""#),
        (r"my folder\", r#""my folder\\""#),
        ("%PATH%", r#"^"^%PATH^%^""#),
    ] {
        assert_eq!(quoted_for_windows(word), quoted);
    }
}
