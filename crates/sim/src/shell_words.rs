//! A command as a person types it, split into its program and arguments.

/// Splits a command like shell words, but leaves the backslashes of a path alone. On Windows that
/// is all of them. Elsewhere one still escapes what a shell gives a meaning to, such as a space.
pub(crate) fn split_command(command: &str, on_windows: bool) -> Option<Vec<String>> {
    /// Stands for such a backslash during the split. No command can hold it.
    const KEPT: char = '\0';
    let mut marked = String::new();
    let mut letters = command.chars().peekable();
    while let Some(letter) = letters.next() {
        let is_special = |next: &char| !next.is_alphanumeric() && !"._-".contains(*next);
        if letter != '\\' {
            marked.push(letter);
        } else if let Some(escaped) = letters.next_if(|next| !on_windows && is_special(next)) {
            marked.extend([letter, escaped]);
        } else {
            marked.push(KEPT);
        }
    }
    let words = shlex::split(&marked)?.into_iter();
    Some(words.map(|word| word.replace(KEPT, "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::split_command;

    #[test]
    fn a_command_keeps_the_backslashes_of_its_paths() {
        for on_windows in [false, true] {
            let words = |command| split_command(command, on_windows).unwrap();
            assert_eq!(words(r"C:\bots\mine.exe"), [r"C:\bots\mine.exe"]);
            assert_eq!(
                words(r"py ..\..\_é.py out\"),
                ["py", r"..\..\_é.py", r"out\"]
            );
            assert_eq!(
                words(r#""C:\My bots\new.exe" 'a\b c'"#),
                [r"C:\My bots\new.exe", r"a\b c"]
            );
            assert_eq!(split_command("bot 'open", on_windows), None);
        }
        assert_eq!(
            split_command(r#"\\host\share\bot.exe "C:\dir\" C:\ -v"#, true).unwrap(),
            [r"\\host\share\bot.exe", r"C:\dir\", r"C:\", "-v"]
        );
    }

    #[test]
    fn outside_windows_a_backslash_still_escapes_what_a_shell_would_take() {
        assert_eq!(
            split_command(r#"my\ bot \"a\\b "c\"d""#, false).unwrap(),
            ["my bot", r#""a\b"#, r#"c"d"#]
        );
    }
}
