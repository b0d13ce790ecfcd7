//! Runs the real binary without a window.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// The program with some arguments, split at spaces outside quotes, and a data folder of its own.
pub(crate) fn arcade(folder: &Path, arguments: &str) -> Command {
    // The split would take the backslashes of a path on Windows for escapes.
    let arguments = &arguments.replace('\\', if cfg!(windows) { r"\\" } else { r"\" });
    let mut command = Command::new(env!("CARGO_BIN_EXE_arcade"));
    command
        .args(shlex::split(arguments).unwrap())
        .env("ARCADE_DATA_DIR", folder)
        .current_dir(env!("CARGO_MANIFEST_DIR"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Its exit status, standard output and standard error.
pub(crate) fn run(arguments: &str) -> (i32, String, String) {
    run_in(tempfile::tempdir().unwrap().path(), arguments)
}

/// The same, with this data folder.
pub(crate) fn run_in(folder: &Path, arguments: &str) -> (i32, String, String) {
    let output = arcade(folder, arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

/// What a command that has to succeed prints.
pub(crate) fn output(arguments: &str) -> String {
    let (status, output, errors) = run(arguments);
    assert_eq!(status, 0, "{arguments}: {errors}");
    output
}

/// The same with `--json`, a value for each line.
pub(crate) fn json(arguments: &str) -> Vec<Value> {
    output(&format!("{arguments} --json"))
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// What a command that has to fail with this status says.
pub(crate) fn refusal(status: i32, arguments: &str) -> String {
    let (got, output, errors) = run(arguments);
    assert_eq!(
        (got, output.as_str()),
        (status, ""),
        "{arguments}: {errors}"
    );
    assert!(!errors.contains("panicked"), "{errors}");
    errors
}
