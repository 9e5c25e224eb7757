//! Runs a command line in a real shell. Android's programs are functions there, which hand their arguments to the phone.

use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::Command;

use crate::Shared;

/// `reboot` is there for tests to see whether text gets run.
const PROGRAMS: &str =
    "am app_process cat date dumpsys getprop input logcat pm reboot rm screencap settings uiautomator wm";

pub fn run(line: &str, mut output: UnixStream, phone: &Shared) -> io::Result<()> {
    let call = r#"exec 3<&0 </dev/null; call() { printf '%s\0' $# "$@" >&3; read -r status <&3; return $status; };"#;
    let functions: String = PROGRAMS.split(' ').map(|name| format!(r#"{name}() {{ call {name} "$@"; }};"#)).collect();
    let functions = functions.replace("call app_process", r#"call app_process "$CLASSPATH""#);
    let (calls, theirs) = UnixStream::pair()?;
    // With no PATH, a line finds none of this computer's programs.
    let mut shell = Command::new("/bin/sh")
        .args(["-c", &format!("{call}{functions}{line}")])
        .env_clear()
        .env("PATH", "/nonexistent")
        .stdin(OwnedFd::from(theirs))
        .stdout(OwnedFd::from(output.try_clone()?))
        .stderr(OwnedFd::from(output.try_clone()?))
        .spawn()?;
    let answered = answer_calls(&calls, &mut output, phone);
    let _ = shell.kill();
    shell.wait().and(answered)
}

fn answer_calls(mut calls: &UnixStream, output: &mut UnixStream, phone: &Shared) -> io::Result<()> {
    let fields = BufReader::new(calls).split(0).map_while(Result::ok);
    let mut fields = fields.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    while let Some(count) = fields.next().and_then(|count| count.parse().ok()) {
        let words: Vec<String> = fields.by_ref().take(count).collect();
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["app_process", jar, "/", "com.wetest.uia2.Main", "-p", "9008"] => run_server(jar, output, phone)?,
            ref words => {
                let printed = phone.lock().run(words);
                output.write_all(&printed)?;
            }
        }
        calls.write_all(b"0\n")?;
    }
    Ok(())
}

/// Openatx's server lives until its stream is closed.
fn run_server(jar: &str, output: &mut UnixStream, shared: &Shared) -> io::Result<()> {
    let mut phone = shared.lock();
    if !phone.files.get(jar).is_some_and(|jar| jar.starts_with(b"PK")) {
        return output.write_all(b"java.lang.ClassNotFoundException: com.wetest.uia2.Main\n");
    } else if phone.servers > 0 {
        return output.write_all(b"java.lang.IllegalStateException: UiAutomationService Proxy@5dalready registered!\n");
    }
    phone.servers += 1;
    drop(phone);
    let ended = output.write_all(b"[server] INFO: [UiAutomator2Server] Starting Server\n");
    let ended = ended.and_then(|()| io::copy(output, &mut io::sink()));
    shared.lock().servers -= 1;
    ended.map(drop)
}
