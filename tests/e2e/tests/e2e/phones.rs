//! The `adb` device, through a real adb server and a stand-in for the phone.

use std::{
    fs,
    process::{Command, Stdio},
    sync::{Arc, mpsc},
    time::Duration,
};

use seedwalk_stand_in::{AdbServer, Android, Phone, StandIn, built_in, toy};
use serde_json::Value;

use crate::support::{Ran, Scratch, checkout, succeed};

/// The stand-in's screens settle at once.
const QUICK: &str = "--set device.quiet-millis=0";
const ON_THE_TOY: &str = "explore demo.apk --profile random --set confirm.enabled=false";

struct Lab {
    scratch: Scratch,
    stand_in: StandIn,
    server: Arc<AdbServer>,
}

impl Lab {
    fn new(stand_in: StandIn) -> Self {
        Self { scratch: Scratch::with_demo(), server: AdbServer::with(&[&stand_in]).into(), stand_in }
    }

    fn with_toy() -> Self {
        Self::new(StandIn::start(Android::V11, toy("one two settings")))
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = self.scratch.command(arguments);
        self.server.aim(&mut command);
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    fn on_phone(&self, arguments: &str) -> Ran {
        let ran = self.run(&format!("{arguments} --device adb {QUICK}"));
        assert_eq!(self.stand_in.phone().mistakes, [""; 0], "{ran:?}");
        ran
    }

    fn summary(&self, run: &str) -> Value {
        self.scratch.json(&format!("{run}/summary.json"))
    }

    fn only_finding(&self, run: &str) -> Value {
        let findings = self.summary(run)["findings"].take();
        assert_eq!(findings.as_array().unwrap().len(), 1, "{findings}");
        findings[0].clone()
    }

    /// Sends a signal to a run that is under way.
    fn signal(&self, run: &str, signal: libc::c_int) -> Ran {
        let (under_way, wait) = mpsc::channel();
        let soon = self.stand_in.phone().inputs + 5;
        self.stand_in.phone().at_input(soon, move |_| under_way.send(()).unwrap());
        let mut command = self.command(&format!("{ON_THE_TOY} --out {run} --device adb {QUICK}"));
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let started = wait.recv_timeout(Duration::from_secs(120));
        // SAFETY: the child has not been waited for, so the id is still its own.
        unsafe { libc::kill(child.id() as libc::pid_t, signal) };
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert!(started.is_ok(), "{ran:?}");
        ran
    }
}

/// The phone's display is of another size than the built-in device's.
fn finds_and_replays_the_demos_crash(android: Android, driver: &str, size: (u32, u32)) {
    let lab = Lab::new(StandIn::start(android, built_in(size.0, size.1)));
    let settings = lab.stand_in.phone().settings.clone();
    let driver = format!("--set device.driver={driver} --set device.timeout-seconds=50");
    let explore = "explore demo.apk --steps 800 --set stop.first-finding=true --set confirm.replays=1 --out phone";
    lab.on_phone(&format!("{explore} {driver}")).exits(1).says("confirmed 1/1").says("--device adb");
    let finding = lab.only_finding("phone");
    assert_eq!(finding["exception"], "java.lang.ArithmeticException");
    assert_eq!(finding["frame"], "dev.seedwalk.demo.Plant.averageMillilitres");
    assert_eq!(lab.summary("phone")["methods"], Value::Null);
    assert_eq!(lab.stand_in.phone().settings, settings);

    let graph = lab.scratch.json("phone/graph.json");
    let pages = graph["pages"].as_array().unwrap();
    for kind in ["activity", "dialog"] {
        assert!(pages.iter().any(|page| page["kind"] == kind), "no {kind} in {pages:?}");
    }
    let picture =
        image::open(lab.scratch.path(&format!("phone/{}", pages[0]["screenshot"].as_str().unwrap()))).unwrap();
    assert!(picture.width() == size.0 && picture.into_luma8().iter().any(|shade| *shade > 200));

    let replay = format!("replay phone --finding {}", finding["id"].as_str().unwrap());
    for command in [&replay, "report phone --confirm", "explore demo.apk --resume --steps 900 --out phone"] {
        lab.run(command).fails(2, &["pass --device adb"]);
    }
    lab.on_phone(&format!("{replay} {driver}")).exits(1).says("Still happens");
    lab.run(&format!("{replay} --device jvm")).exits(1).says("Still happens");
}

#[test]
fn the_shell_finds_the_demos_crash_and_both_devices_replay_it() {
    finds_and_replays_the_demos_crash(Android::V8, "shell", (412, 820));
}

#[test]
fn the_server_finds_the_demos_crash_and_both_devices_replay_it() {
    finds_and_replays_the_demos_crash(Android::V15, "server", (400, 880));
}

#[test]
fn a_phone_replays_what_the_built_in_device_found() {
    let lab = Lab::new(StandIn::start(Android::V11, built_in(320, 480)));
    lab.run("demo --set stop.first-finding=true --set confirm.replays=1 --out run").exits(1);
    let replay = format!("replay run --finding {}", lab.only_finding("run")["id"].as_str().unwrap());
    for driver in ["shell", "server"] {
        lab.on_phone(&format!("{replay} --set device.driver={driver}")).exits(1).says("Still happens");
    }
}

#[test]
fn every_shipped_profile_runs_on_a_phone() {
    let lab = Lab::with_toy();
    for profile in fs::read_dir(checkout().join("configs")).unwrap() {
        let name = profile.unwrap().path().file_stem().unwrap().display().to_string();
        lab.on_phone(&format!("explore demo.apk --profile {name} --steps 20 --out {name}")).exits(0);
        assert_eq!(lab.summary(&name)["pages"], 1, "{name}");
    }
}

#[test]
fn a_run_goes_on_through_each_fault() {
    for driver in ["shell", "server"] {
        let lab = Lab::with_toy();
        let server = lab.server.clone();
        let mut phone = lab.stand_in.phone();
        let settings = phone.settings.clone();
        phone.at_input(3, Phone::cut_cable);
        phone.at_input(8, |phone| phone.half_dumps = 2);
        phone.at_input(13, move |_| server.stop());
        phone.at_input(18, Phone::fall_silent);
        drop(phone);
        let options = format!("--set device.driver={driver} --set device.timeout-seconds=3");
        let ran = lab.on_phone(&format!("{ON_THE_TOY} --steps 50 --out run {options}")).exits(0);
        assert!(ran.stderr.matches("reconnecting").count() >= 3, "{}", ran.stderr);
        assert_eq!((&lab.summary("run")["outcome"], lab.scratch.steps("run").len()), (&"completed".into(), 50));
        let phone = lab.stand_in.phone();
        assert!(phone.inputs > 18 && phone.half_dumps == 0 && phone.settings == settings);
    }
}

#[test]
fn a_device_that_stays_silent_ends_the_run_with_its_results() {
    let lab = Lab::with_toy();
    lab.stand_in.phone().at_input(10, |phone| {
        phone.is_hung = true;
        phone.fall_silent();
    });
    let options = "--set device.timeout-seconds=2 --set device.reconnect-seconds=0";
    lab.on_phone(&format!("{ON_THE_TOY} --steps 50 --out run {options}")).fails(3, &["did not come back"]);
    let summary = lab.summary("run");
    assert!(summary["outcome"] == "failed" && summary["steps"].as_u64() > Some(2), "{summary}");
    assert!(lab.scratch.path("run/report.html").exists());
}

#[test]
fn settings_come_back_after_ctrl_c_and_on_the_next_run_after_a_kill() {
    let lab = Lab::with_toy();
    let settings = lab.stand_in.phone().settings.clone();
    lab.signal("stopped", libc::SIGINT).exits(0).says("interrupted");
    assert_eq!(lab.stand_in.phone().settings, settings);

    lab.signal("killed", libc::SIGKILL);
    assert_eq!(lab.stand_in.phone().settings["window_animation_scale"], "0");
    lab.on_phone(&format!("{ON_THE_TOY} --steps 3 --out next")).exits(0);
    assert_eq!(lab.stand_in.phone().settings, settings);
}

#[test]
fn an_installed_app_is_explored_by_name_only_when_the_command_allows_it() {
    let lab = Lab::new(StandIn::start(Android::V15, toy("native")));
    let apk = fs::read(lab.scratch.path("demo.apk")).unwrap();
    lab.on_phone("explore dev.seedwalk.demo").fails(2, &["neither a file nor an app"]);
    lab.stand_in.phone().preinstall(vec![apk.clone()]);
    for app in ["dev.seedwalk.demo", "demo.apk"] {
        lab.on_phone(&format!("explore {app}")).fails(2, &["may hold real data", "device.existing=keep"]);
    }
    assert!(!lab.stand_in.phone().ran(&["am"]) && !lab.stand_in.phone().ran(&["settings"]));

    let keep = "--set device.existing=keep";
    let ran = lab.on_phone(&format!("explore dev.seedwalk.demo --steps 12 --out run {keep}"));
    ran.exits(1).says("SIGSEGV").says("Not replayed from a fresh install");
    assert!(fs::read(lab.scratch.path("run/app.apk")).unwrap() == apk);
    assert!(lab.scratch.read("run/seed.json").contains("HistoryActivity"));

    let forged = lab.scratch.read("run/profile.toml").replace("[device]\n", "[device]\nexisting = \"wipe\"\n");
    assert!(forged.contains("wipe"));
    lab.scratch.write("run/profile.toml", forged);
    let replay = format!("replay run --finding {}", lab.only_finding("run")["id"].as_str().unwrap());
    lab.on_phone(&replay).fails(2, &["may hold real data"]);
    lab.on_phone(&format!("{replay} {keep}")).exits(1).says("Not replayed from a fresh install");
    let phone = lab.stand_in.phone();
    assert!(["clear", "uninstall", "install-create", "grant"].iter().all(|verb| !phone.ran(&["pm", verb])));
}

#[test]
fn splits_are_installed_together_and_copied_back_together() {
    let lab = Lab::with_toy();
    lab.scratch.write("split.xml", r#"<manifest package="dev.seedwalk.demo" split="config.de"/>"#);
    lab.scratch.write("splits/z.apk", fs::read(lab.scratch.path("demo.apk")).unwrap());
    let mut aapt2 = seedwalk_fixtures::aapt2().unwrap();
    succeed(aapt2.args(["link", "--manifest", "split.xml", "-o", "splits/a.apk"]).current_dir(lab.scratch.path("")));
    let read = |names: [&str; 2]| names.map(|name| fs::read(lab.scratch.path(name)).unwrap());

    lab.on_phone("explore splits --steps 3").exits(0);
    assert!(lab.stand_in.phone().apks() == read(["splits/z.apk", "splits/a.apk"]));
    lab.on_phone("explore dev.seedwalk.demo --steps 3 --out run").exits(0);
    assert!(lab.stand_in.phone().apks() == read(["run/app/part0.apk", "run/app/part1.apk"]));
}

#[test]
fn each_job_gets_a_phone_of_its_own() {
    let (lab, second) = (Lab::with_toy(), StandIn::start(Android::V8, toy("one two settings")));
    lab.server.attach(&second);
    lab.on_phone(ON_THE_TOY).fails(2, &["several devices", &second.serial, "--device adb:SERIAL"]);
    lab.run(&format!("{ON_THE_TOY} --jobs 2 --device adb:{}", second.serial)).fails(3, &["a device of its own"]);
    lab.run(&format!("{ON_THE_TOY} --jobs 2 --steps 60 --device adb:all {QUICK}")).exits(0);
    assert!(lab.stand_in.phone().inputs > 0 && second.phone().inputs > 0);
}

#[test]
fn each_obstacle_is_named_with_its_fix() {
    let stand_in = StandIn::start(Android::V15, toy(""));
    let lab = Lab { scratch: Scratch::with_demo(), stand_in, server: AdbServer::reserve().into() };
    // No server is running, so Seedwalk starts one.
    lab.on_phone(ON_THE_TOY).fails(3, &["no device is attached", "USB debugging"]);

    lab.server.attach(&lab.stand_in);
    lab.run(&format!("{ON_THE_TOY} --device adb:other")).fails(2, &["no device other", &lab.stand_in.serial]);
    lab.stand_in.phone().is_locked = true;
    lab.on_phone(ON_THE_TOY).fails(3, &["is locked; unlock it"]);
    lab.stand_in.phone().is_locked = false;
    lab.stand_in.phone().wants_signatures = true;
    lab.on_phone(ON_THE_TOY).fails(2, &["NO_CERTIFICATES", "apksigner"]);
    fs::copy(lab.scratch.path("demo.apk"), lab.scratch.path("demo.aab")).unwrap();
    lab.on_phone("explore demo.aab").fails(2, &["only signed APKs", "bundletool"]);

    let stranger = StandIn::start(Android::V11, toy(""));
    stranger.phone().is_authorised = false;
    lab.server.attach(&stranger);
    lab.run(&format!("{ON_THE_TOY} --device adb:{}", stranger.serial)).fails(3, &["Allow USB debugging?"]);
}
