//! The log, and what Android writes into it.

use seedwalk_sdk::{Crash, Intent};

use super::{Front, Phone, UID};
use crate::Android;

const SYSTEM: u32 = 600;
const DEBUGGER: u32 = 9000;

pub struct Entry {
    time: String,
    tag: String,
    line: String,
}

impl Phone {
    /// `logcat -d -v threadtime -t SINCE`, with the tags that `filter` lets through.
    pub(super) fn logcat(&self, since: &str, filter: &[&str]) -> String {
        let start = match since.parse::<usize>() {
            Ok(count) => self.log.len().saturating_sub(count),
            Err(_) => self.log.partition_point(|entry| entry.time.as_str() < since),
        };
        let names = |tag: &str| filter.iter().any(|rule| rule.split(':').next() == Some(tag));
        let shown = self.log[start..].iter().filter(|entry| !filter.contains(&"*:S") || names(&entry.tag));
        ["--------- beginning of main\n"].into_iter().chain(shown.map(|entry| entry.line.as_str())).collect()
    }

    /// Logs a crash of any process. One whose class is a signal's name is a native one.
    pub fn log_crash(&mut self, pid: u32, process: &str, crash: &Crash) {
        if crash.chain.first().is_none_or(|first| first.class != "SIGSEGV") {
            let report = format!("FATAL EXCEPTION: {}\nProcess: {process}, PID: {pid}\n{crash}", crash.thread);
            return self.write(pid, 'E', "AndroidRuntime", &report);
        }
        let signal = "signal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x0";
        self.write(pid, 'F', "libc", &format!("Fatal {signal} in tid {pid} (main)"));
        let tombstone = format!(
            "*** *** *** ***\npid: {pid}, tid: {pid}, name: main  >>> {process} <<<\n{signal}\n\nbacktrace:\n      \
             #00 pc 000000000005cb90  /apex/com.android.runtime/lib64/bionic/libc.so (strlen+16)\n      \
             #01 pc 000000000000b884  /data/app/{process}-{pid}==/lib/arm64/libtoy.so (measure+24)"
        );
        self.write(DEBUGGER, 'F', "DEBUG", &tombstone);
    }

    pub(super) fn log_start(&mut self) {
        let (pid, name) = (self.pid, self.package_name());
        self.write(
            SYSTEM,
            'I',
            "ActivityManager",
            &format!("Start proc {pid}:{name}/u0a207 for activity {name}/.Main"),
        );
    }

    pub(super) fn log_intent(&mut self, intent: &Intent) {
        let tag = if self.android == Android::V8 { "ActivityManager" } else { "ActivityTaskManager" };
        let start = format!("START u0 {{act={} cmp={}}} from uid {UID}", intent.action, self.resumed());
        self.write(SYSTEM, 'I', tag, &start);
    }

    pub(super) fn log_anr(&mut self) {
        let (pid, name) = (self.pid, self.package_name().to_owned());
        self.write(SYSTEM, 'I', "am_anr", &format!("[0,{pid},{name},952745542,Input dispatching timed out]"));
        self.write(SYSTEM, 'E', "ActivityManager", &format!("ANR in {name} ({name}/.Main)\nPID: {pid}\nReason: Input"));
        self.front = Front::CrashDialog;
    }

    fn write(&mut self, pid: u32, priority: char, tag: &str, message: &str) {
        let time = self.now();
        for text in message.lines() {
            let line = format!("{time} {pid:5} {pid:5} {priority} {tag:8}: {text}\n");
            self.log.push(Entry { time: time.clone(), tag: tag.to_owned(), line });
        }
    }
}
