//! As much of HTTP as the live page needs: one request without a body on each connection.

use std::{
    io::{self, Read, Write},
    net::{TcpListener, TcpStream},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

/// Cookies that other programs on localhost have set come with every request, so this is generous.
const LONGEST_HEAD: usize = 64 * 1024;
const MOST_HEADERS: usize = 64;
const MOST_CONNECTIONS: usize = 128;
const PATIENCE: Duration = Duration::from_secs(10);

/// No other site may embed an answer, keep a handle on the page's window, or learn its address.
const ISOLATION: &str = "Cross-Origin-Resource-Policy: same-origin\r
Cross-Origin-Opener-Policy: same-origin\r
Content-Security-Policy: frame-ancestors 'none'\r
Referrer-Policy: same-origin\r
X-Content-Type-Options: nosniff\r
Connection: close\r
";

pub struct Request {
    pub method: String,
    /// Without the query.
    pub path: String,
    pub host: Option<String>,
    pub origin: Option<String>,
}

pub struct Response {
    status: &'static str,
    media_type: &'static str,
    cache: &'static str,
    body: Vec<u8>,
}

impl Response {
    pub fn ok(media_type: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: "200 OK", media_type, cache: "no-store", body: body.into() }
    }

    /// `status` is a code and its name.
    pub fn refusal(status: &'static str, reason: impl Into<String>) -> Self {
        Self { status, ..Self::ok("text/plain; charset=utf-8", reason.into()) }
    }

    /// Lets the browser keep what never changes.
    pub fn lasting(self) -> Self {
        Self { cache: "private, max-age=86400", ..self }
    }
}

/// Answers requests until the process ends.
pub fn serve(listener: TcpListener, answer: impl Fn(&Request) -> Response + Send + Sync + 'static) {
    let answer = Arc::new(answer);
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            if Arc::strong_count(&answer) <= MOST_CONNECTIONS {
                let answer = Arc::clone(&answer);
                thread::spawn(move || {
                    exchange(stream, &*answer).unwrap_or_else(|error| log::debug!("the live page: {error}"))
                });
            }
        }
    });
}

fn exchange(mut stream: TcpStream, answer: impl Fn(&Request) -> Response) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    stream.set_nodelay(true)?;
    let Response { status, media_type, cache, body } = match read(&mut stream)? {
        Some(request) => answer(&request),
        None => Response::refusal("400 Bad Request", "this is no request that a browser would send"),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {media_type}\r\nContent-Length: {}\r\nCache-Control: {cache}\r\n{ISOLATION}\r\n",
        body.len()
    );
    stream.write_all(head.as_bytes())?;
    stream.write_all(&body)
}

/// `None` for a request that is malformed, too long or too slow.
fn read(stream: &mut TcpStream) -> io::Result<Option<Request>> {
    let (mut bytes, mut length, began) = (vec![0; LONGEST_HEAD], 0, Instant::now());
    while length < LONGEST_HEAD && began.elapsed() < PATIENCE {
        match stream.read(&mut bytes[length..])? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            more => length += more,
        }
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut head = httparse::Request::new(&mut headers);
        match head.parse(&bytes[..length]) {
            Ok(httparse::Status::Partial) => {}
            Ok(httparse::Status::Complete(_)) => return Ok(Request::of(&head)),
            Err(_) => break,
        }
    }
    Ok(None)
}

impl Request {
    fn of(head: &httparse::Request<'_, '_>) -> Option<Self> {
        let header = |name: &str| {
            let header = head.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
            Some(String::from_utf8_lossy(header.value).into_owned())
        };
        let path = head.path?.split('?').next()?.to_owned();
        Some(Self { method: head.method?.to_owned(), path, host: header("Host"), origin: header("Origin") })
    }
}
