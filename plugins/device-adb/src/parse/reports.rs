//! Crashes, ANRs and StrictMode's complaints in a log.

use std::sync::LazyLock;

use regex::Regex;
use seedwalk_sdk::{Frame, Owner, Throwable};

use super::logcat::Line;
use super::{line_after, pattern, word_after};

static JAVA_FRAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"^at ([^ (]+)\.([^ .(]+)\(([^:)]*)(?::([0-9]+))?\)$"));
static NATIVE_FRAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^#[0-9]+ +pc ([0-9a-f]+) +([^ ]+)(?:.*? \((.+?)\+[0-9]+\))?"));
static SIGNAL: LazyLock<Regex> = LazyLock::new(|| pattern(r"signal [0-9]+ \((SIG[A-Z]+)\)"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Java,
    Native,
    Anr,
    StrictMode,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub kind: Kind,
    /// The process's name, or empty if the report has none.
    pub process: String,
    pub pid: Option<u32>,
    pub thread: String,
    /// Outermost first. A signal stands as an exception, and an ANR has none.
    pub chain: Vec<Throwable>,
}

impl Report {
    fn new(kind: Kind, process: &str, pid: Option<&str>) -> Self {
        let pid = pid.and_then(|pid| pid.parse().ok());
        Self { kind, process: process.to_owned(), pid, thread: String::new(), chain: Vec::new() }
    }
}

/// The reports, in the order in which they begin.
pub fn reports(lines: &[Line]) -> Vec<Report> {
    let mut reports: Vec<Report> = Vec::new();
    for (index, head) in lines.iter().enumerate() {
        let Some(kind) = begins(head) else { continue };
        // Other processes write between a report's lines.
        let own = lines[index + 1..].iter().filter(|line| (line.pid, &line.tag) == (head.pid, &head.tag));
        let body: Vec<&str> = own.take_while(|line| begins(line).is_none()).map(|line| line.message.as_str()).collect();
        let report = match kind {
            Kind::Java => java(head, &body),
            Kind::Native => native(head, &body, &lines[..index]),
            Kind::Anr => anr(head, &body),
            Kind::StrictMode => violation(head, &body),
        };
        // A tombstone says more than the line that announced it.
        let announces = |known: &Report| known.kind == Kind::Native && known.pid == report.pid;
        reports.retain(|known| !(report.kind == Kind::Native && announces(known)));
        reports.push(report);
    }
    reports
}

/// The tags keep an app that merely logs such words from being taken for crashed.
fn begins(line: &Line) -> Option<Kind> {
    let starts = |prefix| line.message.starts_with(prefix);
    match line.tag.as_str() {
        "AndroidRuntime" if starts("FATAL EXCEPTION: ") => Some(Kind::Java),
        "libc" if starts("Fatal signal ") => Some(Kind::Native),
        "DEBUG" | "" if starts("pid: ") && line.message.contains(">>> ") => Some(Kind::Native),
        "ActivityManager" | "ANRManager" | "AnrManager" if starts("ANR in ") => Some(Kind::Anr),
        "am_anr" => Some(Kind::Anr),
        "StrictMode" if starts("StrictMode policy violation") => Some(Kind::StrictMode),
        _ => None,
    }
}

fn java(head: &Line, body: &[&str]) -> Report {
    let process = body.first().and_then(|line| word_after(line, "Process: "));
    Report {
        pid: Some(head.pid),
        thread: line_after(&head.message, ": ").unwrap_or_default().to_owned(),
        chain: trace(body.iter().skip(usize::from(process.is_some())).copied()),
        ..Report::new(Kind::Java, process.unwrap_or_default(), None)
    }
}

fn violation(head: &Line, body: &[&str]) -> Report {
    let chain = trace(line_after(&head.message, ": ").into_iter().chain(body.iter().copied()));
    Report { pid: Some(head.pid), chain, ..Report::new(Kind::StrictMode, "", None) }
}

/// Reads what `printStackTrace` wrote.
fn trace<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Throwable> {
    let mut chain: Vec<Throwable> = Vec::new();
    // A suppressed exception, with its own causes, is indented under the one that suppressed it.
    let mut suppressed = false;
    for line in lines {
        let text = line.trim();
        let cause = text.strip_prefix("Caused by: ").filter(|_| !line.starts_with('\t'));
        match chain.last_mut().filter(|_| cause.is_none()) {
            None => {
                let head = cause.unwrap_or(text);
                let (class, message) = head.split_once(':').unwrap_or((head, ""));
                chain.push(Throwable { class: class.into(), message: message.trim().into(), frames: Vec::new() });
                suppressed = false;
            }
            Some(_) if suppressed || text.starts_with("Suppressed: ") => suppressed = true,
            Some(last) => match JAVA_FRAME.captures(text) {
                Some(parts) => last.frames.push(Frame {
                    class: parts[1].into(),
                    method: parts[2].into(),
                    file: if parts[3].contains(' ') { String::new() } else { parts[3].into() },
                    line: parts.get(4).and_then(|line| line.as_str().parse().ok()).unwrap_or(0),
                    owner: Owner::Platform,
                }),
                None if last.frames.is_empty() && !text.starts_with("... ") => last.message.extend(["\n", line]),
                None => {}
            },
        }
    }
    chain
}

fn native(head: &Line, body: &[&str], before: &[Line]) -> Report {
    let process = word_after(&head.message, ">>> ").unwrap_or_default();
    let pid = word_after(&head.message, "pid: ");
    // xCrash writes an ANR under a tombstone's header.
    if head.tag.is_empty() && before.iter().rev().take(40).any(|line| line.message.starts_with("Crash type: 'anr'")) {
        return Report::new(Kind::Anr, process, pid);
    }
    let mut texts = std::iter::once(head.message.as_str()).chain(body.iter().copied());
    let (class, signal) =
        texts.find_map(|text| Some((SIGNAL.captures(text)?[1].to_owned(), text))).unwrap_or(("signal".into(), ""));
    let message = body.iter().find_map(|line| line_after(line, "Abort message: ")).unwrap_or(signal).to_owned();
    let backtrace = body.iter().map(|line| NATIVE_FRAME.captures(line.trim())).skip_while(Option::is_none);
    let frames = backtrace.map_while(|parts| {
        let parts = parts?;
        let path = &parts[2];
        Some(Frame {
            // The folders above it are named anew at each install.
            class: path.rsplit(['/', '!']).next().unwrap_or(path).into(),
            method: parts.get(3).map_or(parts[1].trim_start_matches('0'), |symbol| symbol.as_str()).into(),
            owner: if path.starts_with("/data/") { Owner::App } else { Owner::Platform },
            ..Frame::default()
        })
    });
    let report = Report::new(Kind::Native, process, pid);
    Report {
        pid: report.pid.or(Some(head.pid)),
        thread: word_after(&head.message, "name: ").unwrap_or_default().to_owned(),
        chain: vec![Throwable { class, message, frames: frames.collect() }],
        ..report
    }
}

fn anr(head: &Line, body: &[&str]) -> Report {
    match word_after(&head.message, "ANR in ").filter(|_| head.tag != "am_anr") {
        Some(process) => Report::new(Kind::Anr, process, body.first().and_then(|line| line.strip_prefix("PID: "))),
        None => {
            // `[user,pid,process,flags,reason]`
            let mut fields = head.message.split(',').skip(1);
            let pid = fields.next();
            Report::new(Kind::Anr, fields.next().unwrap_or_default(), pid)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::logcat;

    /// Each line is `PID PRIORITY TAG: MESSAGE`.
    fn read(log: &str) -> Vec<Report> {
        let stamp = |line: &str| format!("05-17 11:39:40.398  {}", line.trim_start().replacen(' ', "  77 ", 1));
        let lines: Vec<String> = log.lines().map(stamp).collect();
        reports(&logcat::lines(lines.iter().map(String::as_str)))
    }

    #[test]
    fn a_chain_is_read_past_other_processes_and_suppressed_exceptions() {
        let reports = read(
            "5 E AndroidRuntime: FATAL EXCEPTION: pool-1
             5 E AndroidRuntime: Process: a.b:sync, PID: 5
             5 E AndroidRuntime: a.b.Outer: two
             5 E AndroidRuntime: lines
             5 E AndroidRuntime: \tat a.b.Main$1.run(Main.java:12)
             9 E AndroidRuntime: \tat x.y.Other.run(Other.java:1)
             5 E AndroidRuntime: \tSuppressed: a.b.Aside
             5 E AndroidRuntime: \tCaused by: a.b.AsideCause
             5 E AndroidRuntime: \t\tat a.b.Aside.close(Aside.java:3)
             5 E AndroidRuntime: Caused by: a.b.Root
             5 E AndroidRuntime: \tat a.b.C.d(Native Method)
             5 E AndroidRuntime: \t... 3 more",
        );
        let [Report { process, thread, chain, .. }] = &reports[..] else { panic!("{reports:?}") };
        assert_eq!((process.as_str(), thread.as_str()), ("a.b:sync", "pool-1"));
        let trace = seedwalk_sdk::Crash { chain: chain.clone(), ..Default::default() }.to_string();
        let expected = "a.b.Outer: two\nlines\n\tat a.b.Main$1.run(Main.java:12)\nCaused by: a.b.Root\n\tat a.b.C.d(Unknown Source)\n";
        assert_eq!(trace, expected);
    }

    #[test]
    fn a_tombstone_replaces_its_announcement() {
        let reports = read(
            "5 F libc    : Fatal signal 11 (SIGSEGV), code 2 in tid 6 (worker)
             8 F DEBUG   : pid: 5, tid: 6, name: worker  >>> a.b <<<
             8 F DEBUG   : signal 11 (SIGSEGV), code 2 (SEGV_ACCERR), fault addr 0x14
             8 F DEBUG   :     #00 pc 0005cb90  /apex/lib64/libc.so (abort+192) (BuildId: eb58)
             8 F DEBUG   :     #01 pc 004440a8  /data/app/a.b-x==/split.apk!libgame.so (offset 0x12)",
        );
        let [Report { process, chain, .. }] = &reports[..] else { panic!("{reports:?}") };
        assert_eq!((process.as_str(), chain[0].class.as_str()), ("a.b", "SIGSEGV"));
        let frames: Vec<_> = chain[0].frames.iter().map(|f| (f.class.as_str(), f.method.as_str(), f.owner)).collect();
        assert_eq!(frames, [("libc.so", "abort", Owner::Platform), ("libgame.so", "4440a8", Owner::App)]);
    }

    #[test]
    fn anrs_are_read_from_both_buffers_and_not_from_an_apps_words() {
        let reports = read(
            "1 I am_anr  : [0,5,a.b,108,Input dispatching timed out, ANR in x.y]
             1 E ActivityManager: ANR in a.b (a.b/.Main)
             1 E ActivityManager: PID: 5
             7 W Chat: ANR in a.b
             7 W Chat: FATAL EXCEPTION: main",
        );
        assert_eq!(reports, [Report::new(Kind::Anr, "a.b", Some("5")), Report::new(Kind::Anr, "a.b", Some("5"))]);
    }
}
