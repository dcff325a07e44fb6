//! Command lines that a user can paste into a shell.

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
    // A backslash is special only before a quote. A doubled quote keeps the shell inside the string.
    let pieces = word.split('"').map(|piece| {
        let backslashes = &piece[piece.trim_end_matches('\\').len()..];
        format!("{piece}{backslashes}")
    });
    // The shell expands `%NAME%` even inside quotes, so each percent sign stands outside them, escaped.
    let pieces = pieces.map(|piece| piece.replace('%', "\"^%\""));
    format!("\"{}\"", pieces.collect::<Vec<_>>().join("\"\""))
}

#[test]
fn windows_words_are_quoted() {
    for (word, quoted) in [
        (r"C:\engines\a.exe", r"C:\engines\a.exe"),
        ("perft {depth}", "\"perft {depth}\""),
        (r#""C:\my engine.exe" & x"#, r#""""C:\my engine.exe"" & x""#),
        (r"my folder\", r#""my folder\\""#),
        ("%PATH%", r#"""^%"PATH"^%"""#),
    ] {
        assert_eq!(quoted_for_windows(word), quoted);
    }
}
