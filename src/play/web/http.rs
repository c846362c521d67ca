//! As much HTTP/1.1 as the page needs: one request to a connection, of bounded size and in bounded time.

use std::borrow::Cow;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use super::api;

const MAX_HEAD_BYTES: usize = 32 << 10;
const MAX_HEADERS: usize = 100;
const MAX_BODY_BYTES: usize = 1 << 20;
/// The time for a whole request to arrive, and for the answer to leave.
const TIME_LIMIT: Duration = Duration::from_secs(10);
const LINGER: Duration = Duration::from_secs(2);
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Status(u16, &'static str);

impl Status {
    pub const OK: Status = Status(200, "OK");
    pub const BAD_REQUEST: Status = Status(400, "Bad Request");
    pub const FORBIDDEN: Status = Status(403, "Forbidden");
    pub const NOT_FOUND: Status = Status(404, "Not Found");
    pub const WRONG_METHOD: Status = Status(405, "Method Not Allowed");
    const TIMEOUT: Status = Status(408, "Request Timeout");
    const LENGTH_REQUIRED: Status = Status(411, "Length Required");
    const BODY_TOO_LARGE: Status = Status(413, "Content Too Large");
    pub const TOO_MANY: Status = Status(429, "Too Many Requests");
    const HEAD_TOO_LARGE: Status = Status(431, "Request Header Fields Too Large");
    pub const FAILED: Status = Status(500, "Internal Server Error");
}

pub(super) struct HttpRequest {
    pub method: String,
    pub path: String,
    /// With the names in lower case.
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

pub(super) struct HttpResponse {
    pub status: Status,
    pub media_type: &'static str,
    pub body: Cow<'static, str>,
    /// The methods that the path does take.
    pub allow: Option<&'static str>,
}

impl HttpResponse {
    pub fn json(status: Status, body: String) -> HttpResponse {
        HttpResponse { status, media_type: "application/json", body: body.into(), allow: None }
    }

    pub fn refusal(status: Status, reason: impl std::fmt::Display) -> HttpResponse {
        HttpResponse::json(status, api::refusal(&reason))
    }

    pub fn send(&self, mut stream: &TcpStream, has_body: bool) -> io::Result<()> {
        let HttpResponse { status: Status(code, phrase), media_type, body, allow } = self;
        let length = body.len();
        let allow = allow.map_or(String::new(), |methods| format!("Allow: {methods}\r\n"));
        let message = format!(
            "HTTP/1.1 {code} {phrase}\r\nContent-Type: {media_type}; charset=utf-8\r\nContent-Length: {length}\r\n{allow}\
             Content-Security-Policy: {POLICY}\r\nX-Content-Type-Options: nosniff\r\nCache-Control: no-cache\r\n\
             Connection: close\r\n\r\n{}",
            if has_body { body } else { "" }
        );
        stream.set_write_timeout(Some(TIME_LIMIT))?;
        stream.write_all(message.as_bytes())
    }
}

/// Reads off what the client is still sending. Closing on unread input would reset the connection, answer and all.
pub(super) fn close(stream: &TcpStream) {
    let _ = stream.shutdown(Shutdown::Write);
    let _ = io::copy(&mut TimedStream { stream, deadline: Instant::now() + LINGER }, &mut io::sink());
}

/// A stream that can be read until a deadline, however slowly the bytes drip in.
struct TimedStream<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for TimedStream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

impl TimedStream<'_> {
    fn read_more(&mut self, bytes: &mut Vec<u8>) -> Result<(), HttpResponse> {
        let mut chunk = [0; 8 << 10];
        match self.read(&mut chunk) {
            Ok(0) => Err(HttpResponse::refusal(Status::BAD_REQUEST, "the request is cut off")),
            Ok(count) => {
                bytes.extend(&chunk[..count]);
                Ok(())
            }
            Err(_) => Err(HttpResponse::refusal(Status::TIMEOUT, "the request took too long to arrive")),
        }
    }
}

impl HttpRequest {
    /// Waits for a request to begin. Browsers open connections that they never use.
    pub fn is_coming(stream: &TcpStream) -> bool {
        stream.set_read_timeout(Some(TIME_LIMIT)).is_ok() && stream.peek(&mut [0]).is_ok_and(|count| count > 0)
    }

    pub fn read(mut stream: &TcpStream) -> Result<HttpRequest, HttpResponse> {
        let mut input = TimedStream { stream, deadline: Instant::now() + TIME_LIMIT };
        let mut bytes = Vec::new();
        let mut request = loop {
            input.read_more(&mut bytes)?;
            if let Some(request) = HttpRequest::parse(&bytes)? {
                break request;
            }
        };
        let length = request.body_length()?;
        if request.header("expect")?.is_some() && request.body.len() < length {
            let _ = stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
        }
        while request.body.len() < length {
            input.read_more(&mut request.body)?;
        }
        request.body.truncate(length);
        Ok(request)
    }

    /// `None` until the whole head is there.
    fn parse(bytes: &[u8]) -> Result<Option<HttpRequest>, HttpResponse> {
        let too_large = || HttpResponse::refusal(Status::HEAD_TOO_LARGE, "the request's head is too large");
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut head = httparse::Request::new(&mut headers);
        let length = match head.parse(&bytes[..bytes.len().min(MAX_HEAD_BYTES)]) {
            Ok(httparse::Status::Complete(length)) => length,
            Ok(httparse::Status::Partial) if bytes.len() < MAX_HEAD_BYTES => return Ok(None),
            Ok(httparse::Status::Partial) | Err(httparse::Error::TooManyHeaders) => return Err(too_large()),
            Err(error) => {
                return Err(HttpResponse::refusal(Status::BAD_REQUEST, format!("the request is malformed: {error}")));
            }
        };
        let field = |header: &httparse::Header<'_>| {
            (header.name.to_lowercase(), String::from_utf8_lossy(header.value).into_owned())
        };
        Ok(Some(HttpRequest {
            method: head.method.unwrap_or_default().to_owned(),
            path: head.path.and_then(|target| target.split('?').next()).unwrap_or_default().to_owned(),
            headers: head.headers.iter().map(field).collect(),
            body: bytes[length..].to_vec(),
        }))
    }

    /// The value of a header that may come only once.
    pub fn header(&self, name: &str) -> Result<Option<&str>, HttpResponse> {
        let mut values = self.headers.iter().filter(|(known, _)| known == name).map(|(_, value)| value.trim());
        match (values.next(), values.next()) {
            (value, None) => Ok(value),
            _ => Err(HttpResponse::refusal(Status::BAD_REQUEST, format!("the header {name} comes twice"))),
        }
    }

    fn body_length(&self) -> Result<usize, HttpResponse> {
        if self.header("transfer-encoding")?.is_some() {
            return Err(HttpResponse::refusal(Status::LENGTH_REQUIRED, "a body needs a Content-Length"));
        }
        let digits = self.header("content-length")?.unwrap_or("0");
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(HttpResponse::refusal(Status::BAD_REQUEST, "the Content-Length is not a number"));
        }
        let length = digits.parse().ok().filter(|&length| length <= MAX_BODY_BYTES);
        length.ok_or_else(|| HttpResponse::refusal(Status::BODY_TOO_LARGE, "a request may be 1 MiB at most"))
    }
}
