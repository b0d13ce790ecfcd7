//! `serve`, `host` and `join`, as programs on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::program::{arcade, json, refusal};

const SHORT_MATCH: &str =
    "tetris --mode sprint --goal 1 --seed 5 --seat expert --seat remote --no-window --json";

/// A program that is killed if the test ends first.
struct Running {
    child: Child,
    output: BufReader<ChildStdout>,
    folder: TempDir,
}

impl Running {
    fn start(arguments: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut child = arcade(folder.path(), arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self {
            child,
            output,
            folder,
        }
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        line.trim().into()
    }

    /// Its exit status and standard error.
    fn end(&mut self) -> (Option<i32>, String) {
        let errors = std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap();
        (self.child.wait().unwrap().code(), errors)
    }

    /// What it printed last, which its replay has to give too.
    fn report(&mut self) -> Value {
        let (line, (status, errors)) = (self.line(), self.end());
        assert_eq!(status, Some(0), "{errors}");
        let report: Value = serde_json::from_str(&line).unwrap();
        assert_eq!(
            json(&format!("replay '{}'", self.replay().display())),
            std::slice::from_ref(&report)
        );
        report
    }

    fn replay(&self) -> std::path::PathBuf {
        sim::files::list(&self.folder.path().join("replays")).remove(0)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn address_of(url: &str) -> &str {
    url.split('/').nth(2).unwrap()
}

fn ask(url: &str, request: &str, more: &[u8]) -> String {
    let mut stream = TcpStream::connect(address_of(url)).unwrap();
    stream
        .write_all(&[request.as_bytes(), more].concat())
        .unwrap();
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).ok();
    String::from_utf8_lossy(&answer).into()
}

#[test]
fn a_host_serves_its_own_room_for_as_long_as_it_is_open() {
    let mut host = Running::start(&format!("host {SHORT_MATCH} --address 127.0.0.1 --port 0"));
    let link = host.line();
    let mut guest = Running::start(&format!("join '{link}' --seat casual --no-window --json"));
    let report = guest.report();
    assert_eq!(host.report(), report);
    assert!(
        report["seed"] == 5
            && report["seats"][1]["name"] == "casual"
            && report["end"] == "finished"
    );
    assert!(TcpStream::connect(address_of(&link)).is_err());
}

#[test]
fn two_programs_meet_on_a_server_by_a_code_and_nobody_else_gets_in() {
    let mut server = Running::start("serve --port 0");
    let url = server.line();
    let mut host = Running::start(&format!("host {SHORT_MATCH} --server {url}"));
    let code = host.line().rsplit('=').next().unwrap().to_lowercase();
    assert!(
        refusal(1, &format!("join 00000-00000 --server {url} --no-window"))
            .contains("no room has that code")
    );
    let mut guest = Running::start(&format!(
        "join {code} --server {url} --seat skilled --no-window --json"
    ));
    assert_eq!(guest.report(), host.report());
}

#[cfg(unix)]
#[test]
fn a_server_that_is_stopped_says_so() {
    let mut server = Running::start("serve --port 0");
    let url = server.line();
    let mut host = Running::start(&format!("host pong --no-window --server {url}"));
    host.line();
    std::process::Command::new("kill")
        .arg(server.child.id().to_string())
        .status()
        .unwrap();
    assert_eq!(server.end().0, Some(0));
    assert_eq!(
        host.end(),
        (Some(1), "arcade: the server has stopped\n".into())
    );
    assert!(
        refusal(1, &format!("host pong --no-window --server {url}")).contains("cannot be reached")
    );
}

#[test]
fn only_the_sites_own_files_are_served_and_a_huge_message_is_refused_in_words() {
    let folder = tempfile::tempdir().unwrap();
    let site = folder.path().join("site");
    std::fs::create_dir(&site).unwrap();
    std::fs::write(site.join("index.html"), "the page").unwrap();
    std::fs::write(folder.path().join("secret"), "hidden").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("../secret", site.join("link")).unwrap();
    let mut server = Running::start(&format!("serve --port 0 --site '{}'", site.display()));
    let url = server.line();

    let get = |path| {
        ask(
            &url,
            &format!("GET {path} HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n"),
            &[],
        )
    };
    assert!(get("/?room=00000-00000").ends_with("the page"));
    for path in ["/../secret", "/%2e%2e/secret", "/link", "//secret"] {
        assert!(get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
    let upgrade = "GET /rooms HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
        Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    let header_of_4_gib = [0x82, 0xff, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0];
    assert!(ask(&url, upgrade, &header_of_4_gib).contains("larger than the server takes"));
}

#[test]
fn a_mistake_in_the_flags_is_named_before_anything_listens() {
    for (arguments, words) in [
        (
            "host pong --seat master --seat expert --no-window",
            "--seat remote",
        ),
        (
            "host pong --seat human --seat remote --no-window",
            "seat a bot",
        ),
        ("host pong --mode wall --no-window", "takes 1 seat"),
        (
            "host pong --no-window --server ftp://a",
            "no server's address",
        ),
        ("join K7QM2-XWD9B --no-window", "needs a server"),
        (
            "join http://127.0.0.1:1/?room=K7 --no-window",
            "ten letters and digits",
        ),
    ] {
        assert!(refusal(2, arguments).contains(words), "{arguments}");
    }
}
