//! The live page.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::{Child, ChildStderr, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

use crate::support::{Scratch, checkout, succeed};

/// A command that serves the page.
pub struct Served {
    child: Child,
    log: BufReader<ChildStderr>,
    /// As in `127.0.0.1:1234`.
    host: String,
    token: String,
}

impl Served {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let log = BufReader::new(child.stderr.take().unwrap());
        let mut served = Self { child, log, host: String::new(), token: String::new() };
        let line = served.wait_for("http://");
        let parts: Vec<&str> = line.split('/').collect();
        (served.host, served.token) = (parts[2].to_owned(), parts[3].to_owned());
        served
    }

    fn wait_for(&mut self, text: &str) -> String {
        let mut log = String::new();
        loop {
            let start = log.len();
            assert!(self.log.read_line(&mut log).unwrap() > 0, "it ended before saying {text:?}:\n{log}");
            if log[start..].contains(text) {
                return log.split_off(start);
            }
        }
    }

    /// The status and the whole answer.
    fn send(&self, request_line: &str, headers: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(format!("{request_line} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        let answer = String::from_utf8_lossy(&answer).into_owned();
        (answer[9..12].parse().unwrap(), answer)
    }

    /// Asks as the page itself does.
    fn ask(&self, method: &str, path: &str) -> (u16, String) {
        let Self { host, token, .. } = self;
        self.send(&format!("{method} /{token}/{path}"), &format!("Host: {host}\r\nOrigin: http://{host}"))
    }

    fn get(&self, path: &str) -> Value {
        serde_json::from_str(self.ask("GET", path).1.split_once("\r\n\r\n").unwrap().1).unwrap_or_default()
    }

    /// Asks for `path` until the answer is `ready`.
    fn until(&self, path: &str, ready: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + Duration::from_secs(600);
        loop {
            match self.get(path) {
                answer if ready(&answer) => return answer,
                answer => assert!(Instant::now() < deadline, "gave up waiting at {answer}"),
            }
            thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn wait_for_the_runs_end(&self) {
        self.until("now", |now| now["doing"].is_null());
    }

    fn reproduce(&self, state: u64) -> Value {
        assert_eq!(self.ask("POST", &format!("states/{state}")).0, 200);
        let is_over = |now: &Value| now["trip"]["stage"] != "waiting" && now["trip"]["stage"] != "going";
        self.until("now", is_over)["trip"].take()
    }

    /// Presses Ctrl-C, and returns the exit code.
    pub fn stop(mut self) -> Option<i32> {
        // SAFETY: it only sends a signal, to a child that has not been waited for.
        unsafe { libc::kill(self.child.id() as i32, libc::SIGINT) };
        self.child.wait().unwrap().code()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}

fn explore(scratch: &Scratch, arguments: &str) -> Served {
    Served::start(&mut scratch.command(&format!("explore app.toy --profile toy.toml --out run --serve {arguments}")))
}

fn state_of(data: &Value, page: &str) -> Option<u64> {
    data["pages"].as_array()?.iter().find(|seen| seen["name"] == page)?["state"].as_u64()
}

#[test]
fn only_the_page_itself_is_answered() {
    let scratch = Scratch::with_toy("notes fixed");
    scratch.explore_toy("--steps 20").exits(0);
    scratch.write("outside.txt", "private");
    scratch.write("run/findings/1/attachments/page.html", "<script></script>");
    let served = Served::start(&mut scratch.command("report run --profile toy.toml --serve"));
    let Served { host, token, .. } = &served;
    let port = host.strip_prefix("127.0.0.1:").unwrap();
    let (data, trip, own) = (format!("GET /{token}/data"), format!("POST /{token}/states/1"), format!("Host: {host}"));

    let refused = [
        ("GET /", own.clone()),
        ("GET /data", own.clone()),
        (&format!("GET /{}/data", "0".repeat(token.len())), own.clone()),
        (&data, "Accept: */*".to_owned()),
        (&data, format!("Host: rebound.test:{port}")),
        (&data, format!("Host: 127.0.0.1.rebound.test:{port}")),
        (&trip, format!("Host: rebound.test:{port}\r\nOrigin: http://rebound.test:{port}")),
        (&data, format!("{own}\r\nOrigin: http://other.test")),
        (&trip, format!("{own}\r\nOrigin: http://127.0.0.1")),
        (&trip, format!("{own}\r\nOrigin: null")),
        (&trip, own.clone()),
    ];
    for (request, headers) in refused {
        let (status, answer) = served.send(request, &headers);
        assert!(status == 403 && !answer.contains(token) && !answer.contains("toy"), "{request} {headers}: {answer}");
    }
    assert_eq!(served.send("no request at all", "").0, 400);
    assert_eq!(served.ask("GET", "states/1").0, 404);
    assert!(served.get("now")["trip"].is_null());

    let (status, page) = served.send(&format!("GET /{token}/"), &format!("Host: localhost:{port}"));
    assert!(status == 200 && page.contains("frame-ancestors 'none'") && !page.contains("Access-Control-"));
    for path in ["app.toy", "findings/%2e%2e/%2e%2e/outside.txt"] {
        assert_eq!(served.ask("GET", path).0, 404, "{path}");
    }
    assert!(served.ask("GET", "findings/1/attachments/page.html").1.contains("application/octet-stream"));
    assert_eq!(served.stop(), Some(0));
}

#[test]
fn a_merged_run_is_served_with_its_pictures() {
    let scratch = Scratch::with_toy("notes fixed");
    for shard in [1, 2] {
        scratch.run(&format!("explore app.toy --profile toy.toml --steps 20 --shard {shard}/2 --out {shard}")).exits(0);
    }
    scratch.run("merge 1 2 --profile toy.toml --out run").exits(0);
    let served = Served::start(&mut scratch.command("report run --profile toy.toml --serve"));
    for page in served.get("data")["pages"].as_array().unwrap() {
        assert!(served.ask("GET", page["screenshot"].as_str().unwrap()).1.contains("Content-Type: image/"));
    }
    assert_eq!(served.reproduce(1)["stage"], "reached");
}

#[test]
fn a_port_that_is_taken_is_refused_before_the_run() {
    let (scratch, taken) = (Scratch::with_toy("notes"), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    scratch.explore_toy(&format!("--serve --port {port}")).fails(2, &[&port, "--port"]);
    assert!(!scratch.path("run").exists());
}

#[test]
fn watching_changes_nothing_and_states_are_reproduced_after_the_run() {
    let scratch = Scratch::with_toy("notes");
    scratch.run("explore app.toy --profile toy.toml --steps 300 --out unwatched").exits(1);
    let served = explore(&scratch, "--steps 300 --set device.millis=5");
    let frame = served.until("now", |now| now["frame"]["picture"].is_string())["frame"].take();
    assert!(served.ask("GET", frame["picture"].as_str().unwrap()).1.contains("image/jpeg"));
    served.wait_for_the_runs_end();

    let data = served.get("data");
    assert_eq!(data["summary"], scratch.json("run/summary.json"));
    let trip = served.reproduce(state_of(&data, "Note").unwrap());
    assert_eq!(trip["stage"], "reached");
    assert_eq!(trip["frames"].as_array().unwrap().last().unwrap()["text"], "Tap note");
    assert!(served.reproduce(999)["reason"].as_str().unwrap().contains("there is no state 999"));
    assert_eq!(served.reproduce(0)["stage"], "reached");
    assert_eq!(served.stop(), Some(1));
    assert_eq!(scratch.trace("run"), scratch.trace("unwatched"));
}

#[test]
fn a_running_worker_reproduces_states_with_steps_on_record() {
    let scratch = Scratch::with_toy("notes fixed");
    let served = explore(&scratch, "--time 1h --jobs 2 --set device.millis=2");
    let note = state_of(&served.until("data", |data| state_of(data, "Note").is_some()), "Note").unwrap();
    assert_eq!(served.reproduce(note)["stage"], "reached");

    // The empty list never shows again once there is a note, so it takes a fresh install.
    let trips = [served.reproduce(0), served.reproduce(999)];
    assert_eq!(trips.each_ref().map(|trip| &trip["stage"]), ["reached", "lost"]);
    assert_eq!(served.stop(), Some(0));
    let steps = scratch.steps("run");
    assert!(steps.iter().any(|step| step["action"]["event"] == "restart" && step["purpose"] == "travel"));
}

#[test]
fn the_page_works_in_chromium_with_an_app_of_markup() {
    let outputs = checkout().join("plugins/outputs");
    succeed(Command::new(outputs.join("check")).arg("--install"));
    let scratch = Scratch::with_toy("markup");
    let served = explore(&scratch, "--time 1h --set device.millis=250");
    let mut node = Command::new("node");
    node.arg(outputs.join("tests/outputs/browser/live.js"));
    let output = node.env("ADDRESS", format!("http://{}/{}/", served.host, served.token)).output().unwrap();
    assert!(
        output.status.success(),
        "{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
}
