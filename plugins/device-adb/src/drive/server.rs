//! Driving through openatx's server, which stays connected to Android's accessibility between calls.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use seedwalk_sdk::{Point, Screen, Screenshot};
use serde_json::{Value, json};

use super::http::Http;
use super::{Done, Driver, Input, shell};
use crate::adb::{Link, Lost, Script, Socket};
use crate::host::pause;
use crate::parse::hierarchy::Hierarchy;
use crate::phone::FOLDER;

const PORT: u16 = 9008;
const START_ATTEMPTS: u32 = 3;
/// The server drops the nodes below this depth.
const DEPTH: u32 = 200;
const TAP_MILLIS: u32 = 20;
/// The time between two moves of a swipe.
const MOVE_MILLIS: u32 = 5;
const JPEG_QUALITY: u32 = 80;
/// The bits that say which of a selector's fields count.
const BY_CLASS: u32 = 0x10;
const BY_PACKAGE: u32 = 0x8_0000;
const BY_ID: u32 = 0x20_0000;
const BY_INSTANCE: u32 = 0x100_0000;
/// What the server throws when it has lost Android.
const DISCONNECTED: [&str; 3] = ["UiAutomation not connected", "DeadObjectException", "DeadSystem"];

pub struct ServerDriver {
    link: Link,
    package: String,
    jar: Arc<Vec<u8>>,
    http: Http,
    /// The server ends when this closes, also if Seedwalk is killed.
    process: Option<Socket>,
}

impl ServerDriver {
    pub fn new(link: &Link, package: &str, jar: Arc<Vec<u8>>) -> Self {
        Self { link: link.clone(), package: package.to_owned(), jar, http: Http::new(link, PORT), process: None }
    }

    /// The inner error is what a server printed before it quit.
    fn launch(&mut self, jar: &str) -> Result<Result<(), String>> {
        let run = ["app_process", "/", "com.wetest.uia2.Main", "-p", &PORT.to_string()];
        let mut process = self.link.start(&Script::default().export("CLASSPATH", jar).then(run))?;
        let deadline = Instant::now() + self.link.limit;
        let mut printed = Vec::new();
        while process.drain(&mut printed) && Instant::now() < deadline {
            if self.http.request("GET /ping", "").is_ok_and(|answer| answer == b"pong") {
                self.process = Some(process);
                return Ok(Ok(()));
            }
            pause(Duration::from_millis(50))?;
        }
        Ok(Err(String::from_utf8_lossy(&printed).into_owned()))
    }

    /// The inner error is the class of what the server threw. Its message may hold typed text.
    fn call(&mut self, method: &str, parameters: Value) -> Result<Result<Value, String>> {
        // The server stops when nobody reads what it prints.
        if let Some(process) = &mut self.process {
            process.drain(&mut Vec::new());
        }
        let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": parameters });
        let answer = self.http.request("POST /jsonrpc/0", &request.to_string())?;
        let mut answer: Value =
            serde_json::from_slice(&answer).map_err(|_| Lost::after_sending("the server's answer is damaged"))?;
        let Some(error) = answer.get("error") else {
            return Ok(Ok(answer.get_mut("result").map(Value::take).unwrap_or_default()));
        };
        let details = error.to_string();
        ensure!(
            !DISCONNECTED.iter().any(|sign| details.contains(sign)),
            Lost::after_sending("the server lost Android")
        );
        Ok(Err(error["message"].as_str().and_then(|text| text.split(':').next()).unwrap_or("an error").to_owned()))
    }
}

impl Driver for ServerDriver {
    fn start(&mut self) -> Result<()> {
        (self.process, self.http) = (None, Http::new(&self.link, PORT));
        let jar = format!("{FOLDER}/u2.jar");
        self.link.push(&self.jar[..], &jar)?;
        let mut printed = String::new();
        // The server before this one may still be ending.
        for _ in 0..START_ATTEMPTS {
            let Err(output) = self.launch(&jar)? else { return Ok(()) };
            printed = output;
            seedwalk_sdk::progress("Starting openatx's server");
            pause(Duration::from_millis(300))?;
        }
        ensure!(!printed.contains("already registered"), "another tool is automating {}; stop it", self.link.serial);
        let cause = printed.lines().find(|line| line.contains("Exception") || line.contains("Error"));
        bail!("openatx's server did not start ({}); try --set device.driver=shell", cause.unwrap_or("no answer"))
    }

    fn dump(&mut self) -> Result<Result<Hierarchy>> {
        let (compressed, only_active) = (false, true);
        let dump = self.call("dumpWindowHierarchy", json!([compressed, DEPTH, only_active]))?;
        Ok(dump.map_err(|thrown| anyhow!(thrown)).and_then(|xml| Hierarchy::parse(xml.as_str().unwrap_or_default())))
    }

    fn waits_for_idle(&self) -> bool {
        false
    }

    fn send(&mut self, inputs: &[Input]) -> Result<()> {
        for input in inputs {
            let (method, parameters) = match *input {
                Input::Tap(at) => ("click", json!([at.x, at.y, TAP_MILLIS])),
                Input::Swipe { from, to, millis } if from == to => ("click", json!([to.x, to.y, millis])),
                Input::Swipe { from, to, millis } => {
                    ("swipe", json!([from.x, from.y, to.x, to.y, (millis / MOVE_MILLIS).max(2)]))
                }
                Input::Key(code) => ("pressKeyCode", json!([code])),
            };
            if let Err(thrown) = self.call(method, parameters)? {
                log::warn!("the device refused input ({thrown})");
            }
        }
        Ok(())
    }

    fn fill(&mut self, screen: &Screen, field: usize, _at: Point, text: &str) -> Result<Done> {
        let node = &screen.nodes()[field];
        let earlier = screen.nodes()[..field].iter().filter(|other| other.class == node.class);
        let selector = json!({
            "mask": BY_CLASS | BY_PACKAGE | BY_INSTANCE | if node.id.is_empty() { 0 } else { BY_ID },
            "className": node.class,
            "packageName": self.package,
            "resourceId": node.id,
            "instance": earlier.filter(|other| node.id.is_empty() || other.id == node.id).count(),
            "childOrSibling": [],
            "childOrSiblingSelector": [],
        });
        Ok(self.call("setText", json!([selector, text]))?.map(drop))
    }

    fn screenshot(&mut self) -> Result<Option<Screenshot>> {
        let Ok(Value::String(mut encoded)) = self.call("takeScreenshot", json!([1, JPEG_QUALITY]))? else {
            return shell::screenshot(&self.link);
        };
        encoded.retain(|c| !c.is_ascii_whitespace());
        let picture = BASE64_STANDARD.decode(encoded).ok().and_then(|jpeg| image::load_from_memory(&jpeg).ok());
        let picture = picture.map(image::DynamicImage::into_rgba8);
        Ok(picture.and_then(|picture| Screenshot::new(picture.width(), picture.height(), picture.into_raw()).ok()))
    }
}
