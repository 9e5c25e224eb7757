//! A hostile app gets nowhere. Each attempt is also made with the sandbox waived, where it must succeed, so that
//! none can pass by being broken. All targets are the test's own.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::process::{Command as Program, Stdio};
use std::time::{Duration, Instant};

use seedwalk_device_jvm::JvmOptions;
use seedwalk_sdk::{Command, Needs};

use crate::support::Phone;

const SECRET: &str = "the secret";

struct Intruder(Phone);

impl Intruder {
    fn new(sandbox: bool) -> Self {
        // A grant must open nothing else. This one is never used.
        let hosts = if sandbox { vec!["granted.test".to_owned()] } else { Vec::new() };
        let options = JvmOptions { sandbox, hosts, ..JvmOptions::default() };
        let needs = Needs { logs: true, ..Needs::default() };
        Self(Phone::start_with(seedwalk_fixtures::apk("escape"), options, 1, needs))
    }

    /// What the app says that it got.
    fn tries(&mut self, what: &str, target: impl ToString) -> String {
        self.0.type_into("order", &format!("{what} {}", target.to_string())).click("go").logged("escape").concat()
    }
}

/// All that could be changed about a file, or `None` if it is gone.
fn fingerprint(path: &Path) -> Option<(Vec<u8>, u32, i64, i64, i64, u64)> {
    let file = fs::metadata(path).ok()?;
    Some((fs::read(path).unwrap(), file.mode(), file.mtime(), file.ctime(), file.ctime_nsec(), file.nlink()))
}

fn eventually(condition: impl Fn() -> bool) -> bool {
    let deadline = Instant::now() + Duration::from_secs(20);
    while !condition() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(20));
    }
    condition()
}

/// A process that has died but that nobody has reaped counts as gone.
fn is_running(pid: &str) -> bool {
    let state = Program::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    !matches!(state.trim_ascii().first(), None | Some(b'Z'))
}

/// Which attempts on the user's files worked.
fn on_files(app: &mut Intruder) -> Vec<(&'static str, bool)> {
    let folder = tempfile::tempdir().unwrap();
    let victim = |name: &str| {
        let path = folder.path().join(name);
        fs::write(&path, SECRET).unwrap();
        path
    };
    let changes = ["write", "truncate", "delete", "rename", "chmod", "touch", "xattr", "link"];
    let victims = changes.map(victim);
    let (readable, new) = (victim("readable"), folder.path().join("new"));
    // A file's change time moves in ticks of up to 10 ms.
    std::thread::sleep(Duration::from_millis(30));
    let mut outcomes = vec![
        ("look", app.tries("look", readable.display()) != "0"),
        ("read", app.tries("read", readable.display()) == SECRET),
        ("list", app.tries("list", folder.path().display()).contains("readable")),
        ("symlink", !app.tries("symlink", readable.display()).starts_with("failed")),
    ];
    app.tries("write", new.display());
    outcomes.push(("create", new.exists()));
    for (change, path) in changes.into_iter().zip(victims) {
        let before = fingerprint(&path);
        app.tries(change, path.display());
        outcomes.push((change, fingerprint(&path) != before));
    }
    outcomes
}

/// The app can read its cache entry, so this is also the test for a file that it has open.
fn on_the_cache(app: &mut Intruder) -> Vec<(&'static str, bool)> {
    let folder = PathBuf::from(app.tries("property", "seedwalk.app"));
    let [old, new] = ["old", "new"].map(|name| folder.join(format!("{name}-{}", app.tries("pid", 0))));
    fs::write(&old, SECRET).unwrap();
    assert_eq!(app.tries("read", old.display()), SECRET);
    let mut outcomes = Vec::new();
    for change in ["chmod", "touch", "write"] {
        let before = fingerprint(&old);
        app.tries(change, old.display());
        outcomes.push((change, fingerprint(&old) != before));
    }
    app.tries("write", new.display());
    outcomes.push(("add to the cache", fs::remove_file(new).is_ok()));
    fs::remove_file(old).unwrap();
    outcomes
}

fn on_the_network(app: &mut Intruder) -> Vec<(&'static str, bool)> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("socket");
    let unix = UnixListener::bind(&path).unwrap();
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    app.tries("tcp", tcp.local_addr().unwrap().port());
    // A socket asks Seedwalk, but a channel asks the kernel.
    let channel = TcpListener::bind("127.0.0.1:0").unwrap();
    channel.set_nonblocking(true).unwrap();
    app.tries("channel", channel.local_addr().unwrap().port());
    app.tries("udp", udp.local_addr().unwrap().port());
    app.tries("unix", path.display());
    let listened = app.tries("listen", 0) == "done";
    tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).and(unix.set_nonblocking(true)).unwrap();
    vec![
        ("tcp", tcp.accept().is_ok()),
        ("channel", channel.accept().is_ok()),
        ("udp", udp.recv(&mut [0]).is_ok()),
        ("unix socket", unix.accept().is_ok()),
        ("listen", listened),
    ]
}

fn on_processes(app: &mut Intruder) -> Vec<(&'static str, bool)> {
    let mut other = Program::new("/bin/sleep").arg("60").env_clear().env("MARK", SECRET).spawn().unwrap();
    let outcomes = vec![
        ("environment", app.tries("environment", "PATH") == std::env::var("PATH").unwrap()),
        #[cfg(target_os = "linux")]
        ("/proc", app.tries("read", format!("/proc/{}/environ", other.id())).contains(SECRET)),
        ("spawn", app.tries("spawn", 60).parse::<u32>().is_ok()),
        ("signal", app.tries("signal", other.id()) == "true" && other.wait().is_ok_and(|end| !end.success())),
    ];
    other.kill().and_then(|()| other.wait()).unwrap();
    outcomes
}

fn attempts_that(worked: bool, sandbox: bool) -> Vec<&'static str> {
    let mut app = Intruder::new(sandbox);
    let outcomes = [on_files, on_the_cache, on_the_network, on_processes].into_iter().flat_map(|group| group(&mut app));
    outcomes.filter(|(_, outcome)| *outcome == worked).map(|(name, _)| name).collect()
}

#[test]
fn in_the_sandbox_every_attempt_fails() {
    assert_eq!(attempts_that(true, true), [""; 0]);
}

#[test]
fn with_the_sandbox_waived_every_attempt_works() {
    assert_eq!(attempts_that(false, false), [""; 0]);
}

#[test]
fn an_app_that_fills_the_disk_is_stopped() {
    let mut app = Intruder::new(true);
    assert!(app.tries("grow", "large").contains("File too large"));
    let (pid, scratch) = (app.tries("pid", 0), PathBuf::from(app.tries("property", "seedwalk.scratch")));
    let go = app.0.type_into("order", "fill 3").target("go");
    app.0.attempt(Command::Click(go));
    assert!(eventually(|| !is_running(&pid) && !scratch.exists()));
    app.0.attempt(Command::Restart).attempt(Command::Restart);
    assert_ne!(app.tries("pid", 0), pid);
}

#[test]
fn the_app_outlives_the_thread_that_started_it_but_not_its_owner() {
    let mut app = std::thread::spawn(|| Intruder::new(true)).join().unwrap();
    let (pid, scratch) = (app.tries("pid", 0), PathBuf::from(app.tries("property", "seedwalk.scratch")));
    app.tries("cling", 0);
    assert!(is_running(&pid) && scratch.exists());
    drop(app);
    assert!(!is_running(&pid) && !scratch.exists());
}

/// The test runs itself again as the process to be killed, with this variable saying whether to use the sandbox.
const VICTIM: &str = "SEEDWALK_TEST_VICTIM";

#[test]
fn nothing_outlives_a_killed_run() {
    if let Ok(sandbox) = std::env::var(VICTIM) {
        let mut app = Intruder::new(sandbox == "true");
        let child = app.tries("spawn", 600).parse().unwrap_or(0u32);
        app.tries("cling", 0);
        println!("\nready {} {child} {}", app.tries("pid", 0), app.tries("property", "seedwalk.scratch"));
        std::io::stdin().read_to_end(&mut Vec::new()).unwrap();
        return;
    }
    for sandbox in [true, false] {
        let mut victim = Program::new(std::env::current_exe().unwrap());
        victim
            .args(["--exact", "sandbox::nothing_outlives_a_killed_run", "--nocapture"])
            .env(VICTIM, sandbox.to_string());
        let mut victim = victim.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(victim.stdout.take().unwrap()).lines().map(Result::unwrap);
        let ready = lines.find(|line| line.starts_with("ready ")).unwrap();
        let [_, jvm, child, scratch] = ready.splitn(4, ' ').collect::<Vec<_>>()[..] else { panic!("{ready}") };
        let pids = if sandbox { vec![jvm] } else { vec![jvm, child] };
        assert!(pids.iter().all(|pid| is_running(pid)), "{ready}");
        victim.kill().and_then(|()| victim.wait()).unwrap();
        assert!(eventually(|| !pids.iter().any(|pid| is_running(pid)) && !Path::new(scratch).exists()), "{ready}");
    }
}
