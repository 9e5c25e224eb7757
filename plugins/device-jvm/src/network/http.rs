//! Follows HTTP/1.1 on a stream, to know whether an answer is on its way and to look for tokens in it.

use std::io::Read;

use flate2::read::{MultiGzDecoder, ZlibDecoder};
use httparse::Status;

use super::tokens;

/// Tokens are looked for in this much of each body.
const KEPT_BYTES: usize = 4 << 20;
const MAX_HEAD: usize = 256 << 10;
const MAX_HEADERS: usize = 256;

/// Takes each token that is found.
pub type Found = Box<dyn FnMut(String) + Send>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expecting {
    Nothing,
    Perhaps,
    Answer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Head,
    /// This many bytes are left.
    Body(u64),
    ChunkSize,
    /// This many bytes are left, with the line end after them.
    Chunk(u64),
    Trailers,
    /// Another protocol, or a stream of events.
    Opaque,
}

pub struct Conversation {
    found: Found,
    part: Part,
    /// Whether the app has sent something that has not been answered in full.
    asked: bool,
    head_only: bool,
    unparsed: Vec<u8>,
    body: Vec<u8>,
    encoding: String,
}

impl Conversation {
    pub fn new(found: Found) -> Self {
        let (unparsed, body, encoding) = Default::default();
        Self { found, part: Part::Head, asked: false, head_only: false, unparsed, body, encoding }
    }

    pub fn expecting(&self) -> Expecting {
        match self.part {
            _ if !self.asked => Expecting::Nothing,
            Part::Opaque => Expecting::Perhaps,
            _ => Expecting::Answer,
        }
    }

    /// A token that was missed on its way in shows when the app uses it.
    pub fn sent(&mut self, bytes: &[u8]) {
        if !std::mem::replace(&mut self.asked, true) && self.part == Part::Head {
            let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            if request.parse(bytes).is_err() {
                self.part = Part::Opaque;
            }
            self.head_only = request.method == Some("HEAD");
            headers.iter().for_each(|header| tokens::in_header(header.name, header.value, &mut self.found));
        }
    }

    /// No bytes mean the end.
    pub fn received(&mut self, bytes: &[u8]) {
        if bytes.is_empty() {
            return self.finish();
        }
        let mut unparsed = std::mem::take(&mut self.unparsed);
        unparsed.extend(bytes);
        let mut rest = &unparsed[..];
        while let Some(used) = (!rest.is_empty()).then(|| self.advance(rest)).flatten() {
            rest = &rest[used..];
        }
        self.unparsed = rest.to_vec();
        if self.unparsed.len() > MAX_HEAD {
            self.part = Part::Opaque;
        }
    }

    /// The app goes on with what it has got of the answer.
    pub fn paused(&mut self) {
        self.search_body();
        if self.encoding.is_empty() {
            self.body.clear();
        }
    }

    /// Returns how many bytes the current part took, or `None` if it needs more.
    fn advance(&mut self, bytes: &[u8]) -> Option<usize> {
        match self.part {
            Part::Head => self.head(bytes),
            Part::Body(left) | Part::Chunk(left) => Some(self.content(bytes, left)),
            Part::ChunkSize => match httparse::parse_chunk_size(bytes) {
                Ok(Status::Partial) => None,
                Ok(Status::Complete((used, size))) => {
                    self.part = if size == 0 { Part::Trailers } else { Part::Chunk(size.saturating_add(2)) };
                    Some(used)
                }
                Err(_) => self.give_up(),
            },
            Part::Trailers => {
                let line = bytes.iter().position(|&byte| byte == b'\n')? + 1;
                if line <= 2 {
                    self.finish();
                }
                Some(line)
            }
            Part::Opaque => {
                tokens::in_body(bytes, &mut self.found);
                self.asked = false;
                Some(bytes.len())
            }
        }
    }

    fn head(&mut self, bytes: &[u8]) -> Option<usize> {
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut response = httparse::Response::new(&mut headers);
        let used = match response.parse(bytes) {
            Ok(Status::Complete(used)) => used,
            Ok(Status::Partial) => return None,
            Err(_) => return self.give_up(),
        };
        response.headers.iter().for_each(|header| tokens::in_header(header.name, header.value, &mut self.found));
        let header = |name: &str| {
            let header = response.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
            header.map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase()).unwrap_or_default()
        };
        self.encoding = header("content-encoding");
        self.part = match response.code.unwrap_or_default() {
            101 => Part::Opaque,
            ..200 => Part::Head,
            code if self.head_only || code == 204 || code == 304 => Part::Body(0),
            _ if header("content-type").starts_with("text/event-stream") => Part::Opaque,
            _ if header("transfer-encoding").contains("chunked") => Part::ChunkSize,
            _ => Part::Body(header("content-length").parse().unwrap_or(u64::MAX)),
        };
        if self.part == Part::Body(0) {
            self.finish();
        }
        Some(used)
    }

    fn content(&mut self, bytes: &[u8], left: u64) -> usize {
        let chunked = matches!(self.part, Part::Chunk(_));
        let used = left.min(bytes.len() as u64);
        let content = used.min(left.saturating_sub(if chunked { 2 } else { 0 })) as usize;
        self.body.extend(&bytes[..content.min(KEPT_BYTES - self.body.len())]);
        match (left - used, chunked) {
            (0, true) => self.part = Part::ChunkSize,
            (0, false) => self.finish(),
            (left, true) => self.part = Part::Chunk(left),
            (left, false) => self.part = Part::Body(left),
        }
        used as usize
    }

    fn give_up(&mut self) -> Option<usize> {
        self.part = Part::Opaque;
        Some(0)
    }

    fn finish(&mut self) {
        self.search_body();
        (self.part, self.asked, self.body) = (Part::Head, false, Vec::new());
    }

    fn search_body(&mut self) {
        let decoder: Box<dyn Read> = match self.encoding.as_str() {
            "gzip" => Box::new(MultiGzDecoder::new(&self.body[..])),
            "deflate" => Box::new(ZlibDecoder::new(&self.body[..])),
            _ => Box::new(&self.body[..]),
        };
        let mut text = Vec::new();
        // A body that is cut short still gives its beginning.
        let _ = decoder.take(KEPT_BYTES as u64).read_to_end(&mut text);
        tokens::in_body(&text, &mut self.found);
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        self.search_body();
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn answers_are_followed_however_they_are_cut() {
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(br#"{"token": "packed-away"}"#).unwrap();
        let packed = packed.finish().unwrap();
        let (first, second) = packed.split_at(11);
        let head = b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n\r\nb\r\n";
        let chunked =
            [head, first, format!("\r\n{:x}\r\n", second.len()).as_bytes(), second, b"\r\n0\r\n\r\n"].concat();
        let exchanges: [(&str, &[u8]); 3] = [
            ("GET", &chunked),
            ("HEAD", b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\nSet-Cookie: id=a-cookie-1; Path=/somewhere\r\n\r\n"),
            ("POST", b"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 16\r\n\r\ntoken=in-a-form1"),
        ];
        for size in [1, 7, 1000] {
            let (sender, found) = mpsc::channel();
            let mut conversation = Conversation::new(Box::new(move |token| sender.send(token).unwrap()));
            for (method, answer) in exchanges {
                conversation.sent(format!("{method} / HTTP/1.1\r\n\r\n").as_bytes());
                for piece in answer.chunks(size) {
                    assert_eq!(conversation.expecting(), Expecting::Answer);
                    conversation.received(piece);
                }
                assert_eq!(conversation.expecting(), Expecting::Nothing);
            }
            assert_eq!(found.try_iter().collect::<Vec<_>>(), ["packed-away", "a-cookie-1", "in-a-form1"]);
        }
    }
}
