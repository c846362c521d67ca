//! Serves the page to browsers on this machine, with a thread to each connection.

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::api::{MAX_THOUGHT, Question};
use super::assets;
use super::http::{self, HttpRequest, HttpResponse, Status};
use crate::game::limits::Signals;
use crate::play::Solvers;
use crate::support::system::spawn_searcher;

const MAX_CONNECTIONS: usize = 256;
const MAX_SEARCHES: usize = 16;
/// How often a search looks whether its tab is still waiting.
const WATCH: Duration = Duration::from_millis(25);
const LOCAL_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

/// Counts those who hold a ticket, so that there are never too many.
#[derive(Default)]
struct Limiter(Arc<()>);

impl Limiter {
    fn ticket(&self, most: usize) -> Option<Arc<()>> {
        let ticket = Arc::clone(&self.0);
        (Arc::strong_count(&ticket) <= most + 1).then_some(ticket)
    }
}

/// What all connections have in common.
struct ServerState {
    searches: Limiter,
    solvers: Solvers,
}

pub struct Server(TcpListener);

impl Server {
    /// Listens on loopback. Port 0 picks a free port.
    pub fn bind(port: u16) -> io::Result<Server> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map(Server)
    }

    pub fn url(&self) -> io::Result<String> {
        Ok(format!("http://{}", self.0.local_addr()?))
    }

    pub fn run(self, solvers: Solvers) -> ! {
        let connections = Limiter::default();
        let shared = Arc::new(ServerState { searches: Limiter::default(), solvers });
        loop {
            // Out of files or of tickets, new connections wait in the system's queue.
            let Some(ticket) = connections.ticket(MAX_CONNECTIONS) else {
                thread::sleep(WATCH);
                continue;
            };
            let Ok((stream, _)) = self.0.accept() else {
                thread::sleep(WATCH);
                continue;
            };
            let shared = Arc::clone(&shared);
            // If the system has no thread for it, this one connection is dropped.
            let _ = thread::Builder::new().spawn(move || {
                serve(&stream, &shared);
                drop(ticket);
            });
        }
    }
}

fn serve(stream: &TcpStream, shared: &ServerState) {
    if !HttpRequest::is_coming(stream) {
        return;
    }
    let request = HttpRequest::read(stream);
    let has_body = !request.as_ref().is_ok_and(|request| request.method == "HEAD");
    let response = request.and_then(|request| respond(&request, stream, shared)).unwrap_or_else(|refusal| refusal);
    if response.send(stream, has_body).is_ok() {
        http::close(stream);
    }
}

/// Another site's page can make a browser call this server, under that site's name or with that site as the origin.
fn check_sender(request: &HttpRequest) -> Result<(), HttpResponse> {
    let host =
        request.header("host")?.ok_or_else(|| HttpResponse::refusal(Status::BAD_REQUEST, "the Host is missing"))?;
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    if !LOCAL_NAMES.iter().any(|local| local.eq_ignore_ascii_case(name)) {
        return Err(HttpResponse::refusal(Status::FORBIDDEN, "the Host is not this machine"));
    }
    if request.header("origin")?.is_some_and(|origin| !origin.eq_ignore_ascii_case(&format!("http://{host}"))) {
        return Err(HttpResponse::refusal(Status::FORBIDDEN, "the Origin is not this server"));
    }
    Ok(())
}

fn respond(request: &HttpRequest, stream: &TcpStream, shared: &ServerState) -> Result<HttpResponse, HttpResponse> {
    check_sender(request)?;
    let only = |methods| HttpResponse {
        allow: Some(methods),
        ..HttpResponse::refusal(Status::WRONG_METHOD, "the method is wrong")
    };
    match (request.method.as_str(), request.path.as_str(), assets::find(&request.path)) {
        ("POST", "/api", _) => answer(&request.body, stream, shared),
        (_, "/api", _) => Err(only("POST")),
        ("GET" | "HEAD", _, Some((media_type, body))) => {
            Ok(HttpResponse { status: Status::OK, media_type, body, allow: None })
        }
        (_, _, Some(_)) => Err(only("GET, HEAD")),
        (_, _, None) => Err(HttpResponse::refusal(Status::NOT_FOUND, "there is no such page")),
    }
}

fn has_hung_up(stream: &TcpStream) -> bool {
    if stream.set_read_timeout(Some(Duration::from_millis(1))).is_err() {
        return true;
    }
    match stream.peek(&mut [0]) {
        Ok(count) => count == 0,
        Err(error) => !matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut),
    }
}

fn answer(body: &[u8], stream: &TcpStream, shared: &ServerState) -> Result<HttpResponse, HttpResponse> {
    let question = Question::parse(body).map_err(|error| HttpResponse::refusal(Status::BAD_REQUEST, error))?;
    let busy = || HttpResponse::refusal(Status::TOO_MANY, "zeka is busy with too many searches");
    let _ticket =
        if question.is_search() { Some(shared.searches.ticket(MAX_SEARCHES).ok_or_else(busy)?) } else { None };
    let question = &question;
    let signals = &Signals::start();
    let answer = thread::scope(|scope| {
        let (working, finished) = mpsc::channel::<()>();
        let worker = spawn_searcher(scope, move || {
            let _working = working;
            question.answer(&shared.solvers, signals)
        });
        while finished.recv_timeout(WATCH) == Err(RecvTimeoutError::Timeout) {
            if (signals.elapsed() > MAX_THOUGHT && !question.is_unhurried()) || has_hung_up(stream) {
                signals.stop();
            }
        }
        worker.ok()?.join().ok()
    });
    match answer {
        Some(Ok(body)) => Ok(HttpResponse::json(Status::OK, body)),
        Some(Err(error)) => Err(HttpResponse::refusal(Status::BAD_REQUEST, error)),
        None => Err(HttpResponse::refusal(Status::FAILED, "zeka failed on this request")),
    }
}
