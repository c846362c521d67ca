//! `zeka serve`, as a client on its own port meets it.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use pretty_assertions::assert_eq;

const ENDLESS_SEARCH: &str = r#"{"op": "analyse", "record": {"game": "chess"}, "milliseconds": 999999999}"#;

struct Server {
    child: Child,
    address: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn finish(mut stream: TcpStream) -> (u16, String) {
    let mut reply = String::new();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream.read_to_string(&mut reply).unwrap();
    let (head, body) = reply.split_once("\r\n\r\n").unwrap();
    (head.split(' ').nth(1).unwrap().parse().unwrap(), body.to_owned())
}

impl Server {
    fn start() -> Server {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zeka"));
        let mut child = command.args(["serve", "--port", "0"]).stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let (_, port) = line.trim().split_once("http://127.0.0.1:").unwrap();
        Server { child, address: format!("127.0.0.1:{port}") }
    }

    fn send(&self, bytes: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(bytes).unwrap();
        stream
    }

    /// The status for bytes after which the client says no more.
    fn status(&self, bytes: &[u8]) -> u16 {
        let stream = self.send(bytes);
        stream.shutdown(Shutdown::Write).unwrap();
        finish(stream).0
    }

    fn request(&self, start: &str, headers: &str, body: &str) -> String {
        format!("{start} HTTP/1.1\r\nHost: {}\r\n{headers}\r\n{body}", self.address)
    }

    fn post(&self, body: &str) -> String {
        self.request("POST /api", &format!("Content-Length: {}\r\n", body.len()), body)
    }

    fn get(&self, path: &str) -> (u16, String) {
        finish(self.send(self.request(&format!("GET {path}"), "", "").as_bytes()))
    }
}

#[test]
fn malformed_and_oversized_requests_get_a_4xx_and_the_server_lives_on() {
    let server = Server::start();
    let announcing = |length: &str| server.request("POST /api", &format!("Content-Length: {length}\r\n"), "{}");
    let requests = [
        ("nonsense\r\n\r\n".to_owned(), 400),
        ("\0\u{1}\u{2}".to_owned(), 400),
        ("GET / HTTP/1.1\r\n\r\n".to_owned(), 400),
        ("GET / HTTP/1.1\r\nHost: loc".to_owned(), 400),
        (server.request("GET /", "Host: localhost\r\n", ""), 400),
        (server.request(&format!("GET /{}", "a".repeat(100_000)), "", ""), 431),
        (server.request("GET /", &"A: b\r\n".repeat(500), ""), 431),
        (server.request("GET /../Cargo.toml", "", ""), 404),
        (server.request("DELETE /", "", ""), 405),
        (server.request("GET /api", "", ""), 405),
        (server.request("POST /api", "Transfer-Encoding: chunked\r\n", "2\r\n{}\r\n0\r\n\r\n"), 411),
        (announcing("-1"), 400),
        (announcing("50"), 400),
        (announcing("99999999999999999999999"), 413),
        (server.post(&" ".repeat(3 << 20)), 413),
        (server.post(""), 400),
        (server.post(r#"{"op": "fly"}"#), 400),
        (server.post(&format!(r#"{{"op": "games", "x": {}"#, "[".repeat(100_000))), 400),
        (server.post(r#"{"op": "show", "record": {"game": "chess", "fen": "8/8 w"}}"#), 400),
    ];
    for (request, status) in requests {
        assert_eq!(server.status(request.as_bytes()), status, "{request:.80}");
    }
    assert_eq!(server.status(server.post(r#"{"op": "games"}"#).as_bytes()), 200);
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start();
    let with_host = |host| server.status(format!("GET / HTTP/1.1\r\nHost: {host}\r\n\r\n").as_bytes());
    assert_eq!(
        ["localhost:1", "example.invalid", "127.0.0.1.example.invalid", "localhost:1@x"].map(with_host),
        [200, 403, 403, 403]
    );
    let with_origin =
        |origin: &str| server.status(server.request("GET /", &format!("Origin: {origin}\r\n"), "").as_bytes());
    let own = format!("http://{}", server.address);
    assert_eq!([&own, "http://example.invalid", "null", "http://127.0.0.1:1"].map(with_origin), [200, 403, 403, 403]);
}

#[test]
fn a_long_search_is_capped_and_blocks_nobody() {
    let server = Server::start();
    let _silent = server.send(b"GET / HT");
    let searching = server.send(server.post(ENDLESS_SEARCH).as_bytes());
    let (status, answer) =
        finish(server.send(server.post(r#"{"op": "think", "record": {"game": "mangala"}, "level": 1}"#).as_bytes()));
    assert_eq!((status, answer.contains("\"move\"")), (200, true));
    searching.set_nonblocking(true).unwrap();
    assert!(searching.peek(&mut [0]).is_err(), "the long search has answered first");
    searching.set_nonblocking(false).unwrap();
    assert_eq!(finish(searching).0, 200);
}

fn check_served(server: &Server, folder: &Path, address: &str) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let address = format!("{address}/{name}");
        if entry.path().is_dir() {
            check_served(server, &entry.path(), &address);
        } else if !["index.html", "types.d.ts", "worker.js"].contains(&name.as_str()) {
            let is_served = server.get(&address) == (200, fs::read_to_string(entry.path()).unwrap());
            assert!(is_served, "{address} is missing from src/play/web/assets.rs");
        }
    }
}

#[test]
fn the_whole_page_is_embedded_and_names_every_game() {
    let server = Server::start();
    check_served(&server, &Path::new(env!("CARGO_MANIFEST_DIR")).join("src/play/web/page"), "");
    let (_, index) = server.get("/?from=class");
    assert!(index.contains(r#"<meta name="engine" content="server" />"#));
    assert!(zeka::catalogue::all().all(|game| index.contains(game.name) && index.contains(game.name_tr)));
}

#[test]
fn a_port_in_use_is_named() {
    let server = Server::start();
    let (_, port) = server.address.split_once(':').unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_zeka")).args(["serve", "--port", port]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("cannot listen on {}", server.address)));
}
