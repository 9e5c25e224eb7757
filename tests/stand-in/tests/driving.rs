//! The `adb` device, given one command at a time, through a real adb server.

use std::path::Path;

use seedwalk_device_adb::{Adb, AdbOptions, DriverChoice, Existing};
use seedwalk_sdk::{
    Attach, Command, Connection, Context, Crash, Device, Intent, Needs, Plugin, Point, Response, Result, Screen,
    SystemEvent, Target, Throwable,
};
use seedwalk_stand_in::{AdbServer, Android, Front, StandIn, toy};

const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../apps/demo/demo.apk");
const WAYS: [(DriverChoice, Android); 3] =
    [(DriverChoice::Shell, Android::V8), (DriverChoice::Server, Android::V11), (DriverChoice::Shell, Android::V15)];
const HOSTILE: &str = r#"'; reboot; $(reboot) `reboot` "%s" 100% \ && -x"#;

struct Bench {
    stand_in: StandIn,
    options: AdbOptions,
    _server: AdbServer,
}

impl Bench {
    fn new((driver, android): (DriverChoice, Android)) -> Self {
        let stand_in = StandIn::start(android, toy("nothing settings camera native freeze"));
        let server = AdbServer::with(&[&stand_in]);
        let (serial, adb_address) = (stand_in.serial.clone(), server.address());
        let options = AdbOptions { serial, adb_address, driver, quiet_millis: 0, ..AdbOptions::default() };
        Self { stand_in, options, _server: server }
    }

    fn connect(&self, app: &Path) -> Result<Box<dyn Connection>> {
        let context = Context { app: app.to_owned(), ..Context::default() };
        let needs = Needs { logs: true, ..Needs::default() };
        Adb::new(self.options.clone(), &context)?.connect(&Attach { needs, ..Attach::default() })
    }

    fn start(&self) -> App<'_> {
        let mut app = App { bench: self, device: self.connect(DEMO.as_ref()).unwrap(), screen: Screen::outside() };
        assert!(app.perform(&Command::Reinstall).screen.page().is_some());
        app
    }
}

struct App<'a> {
    bench: &'a Bench,
    device: Box<dyn Connection>,
    screen: Screen,
}

impl App<'_> {
    #[track_caller]
    fn perform(&mut self, command: &Command) -> Response {
        let response = self.device.perform(command).unwrap();
        assert_eq!(self.bench.stand_in.phone().mistakes, [""; 0], "after {command:?}");
        self.screen = response.screen.clone();
        response
    }

    fn target(&self, id: &str) -> Target {
        let node = self.screen.nodes().iter().position(|node| node.short_id() == id).unwrap();
        Target { node, point: self.screen.touch_point(node) }
    }

    #[track_caller]
    fn click(&mut self, id: &str) -> Response {
        self.perform(&Command::Click(self.target(id)))
    }

    /// Returns the text that the field then shows, or the refusal.
    #[track_caller]
    fn fill(&mut self, text: &str) -> Result<String, String> {
        let field = self.target("name");
        let Response { screen, effects } = self.perform(&Command::Type(field, text.to_owned()));
        effects.refused.map_or(Ok(screen.nodes()[field.node].text.to_string()), Err)
    }
}

#[test]
fn text_arrives_as_it_is_and_is_never_run() {
    for way in WAYS {
        let bench = Bench::new(way);
        let mut app = bench.start();
        assert_eq!(app.fill(HOSTILE).unwrap(), HOSTILE);
        assert_eq!(app.fill("short").unwrap(), "short");
        let scripts = "שלום 日本語 🌱";
        match way.0 {
            DriverChoice::Server => assert_eq!(app.fill(scripts).unwrap(), scripts),
            _ => assert!(app.fill(scripts).unwrap_err().contains("device.driver=server")),
        }
        // The keyboard is gone, so this reaches the app and closes it.
        assert!(app.perform(&Command::Back).screen.page().is_none());

        let extras = [(HOSTILE.to_owned(), HOSTILE.to_owned())].into();
        app.perform(&Command::Open(Intent { data: HOSTILE.to_owned(), extras, ..Intent::default() }));
        let start = ["am", "start", "-p", "dev.seedwalk.demo", "-d", HOSTILE, "--es", HOSTILE, HOSTILE];
        assert!(bench.stand_in.phone().ran(&start));
    }
}

#[test]
fn it_comes_back_from_other_apps_and_touches_none() {
    for way in WAYS {
        let bench = Bench::new(way);
        let mut app = bench.start();
        let Response { screen, effects } = app.click("settings");
        assert!(screen.page().is_some());
        assert_eq!(effects.intents[0].action, "android.settings.SETTINGS");

        let next = bench.stand_in.phone().inputs + 1;
        bench.stand_in.phone().at_input(next, |phone| phone.front = Front::Shade);
        assert!(app.click("nothing").screen.page().is_some());

        let corners = [Point { x: 0, y: 0 }, Point { x: 9999, y: 9999 }];
        for from in corners {
            app.perform(&Command::Gesture { from, to: Point { x: 100, y: 500 }, millis: 100 });
        }
        assert!(app.perform(&Command::Key(176)).effects.refused.is_some(), "that is the Settings key");
        for event in [SystemEvent::Background, SystemEvent::ProcessDeath, SystemEvent::Rotate] {
            assert!(app.perform(&Command::System(event)).screen.page().is_some());
        }
        assert_eq!(bench.stand_in.phone().settings["user_rotation"], "1");

        let button = app.target("nothing");
        assert!(app.perform(&Command::Back).screen.page().is_none());
        assert!(app.perform(&Command::Click(button)).effects.refused.is_some());
    }
}

#[test]
fn permissions_are_allowed_on_emulators_and_denied_on_phones() {
    for (is_emulator, button) in [(true, "permission_allow_button"), (false, "permission_deny_button")] {
        let bench = Bench::new((DriverChoice::Auto, Android::V15));
        bench.stand_in.phone().is_emulator = is_emulator;
        let mut app = bench.start();
        assert!(app.click("camera").screen.page().is_some());
        let phone = bench.stand_in.phone();
        assert_eq!(phone.answers, [button]);
        assert_eq!(phone.servers > 0, is_emulator, "only an emulator gets the open port");
    }
}

#[test]
fn native_crashes_and_anrs_are_reported_once_and_only_the_apps() {
    for way in WAYS {
        let bench = Bench::new(way);
        let crash =
            Crash { chain: vec![Throwable { class: "a.Error".into(), ..Throwable::default() }], ..Crash::default() };
        bench.stand_in.phone().log_crash(77, "dev.seedwalk.demo", &crash);
        let mut app = bench.start();
        bench.stand_in.phone().log_crash(78, "dev.seedwalk.demo2", &crash);
        assert_eq!(app.click("nothing").effects.crash, None);

        let trace = app.click("native").effects.crash.unwrap().to_string();
        assert!(trace.starts_with("SIGSEGV") && trace.contains("libtoy.so.measure"), "{trace}");
        assert_eq!(app.perform(&Command::Launch).effects.crash, None);
        assert!(app.click("freeze").effects.hang.is_some());
        assert_eq!(app.perform(&Command::Launch).effects.hang, None);

        bench.stand_in.phone().log_crash(79, "dev.seedwalk.demo:sync", &crash);
        assert_eq!(app.click("nothing").effects.crash.unwrap().chain, crash.chain);
    }
}

#[test]
fn a_failed_dump_never_passes_for_a_fresh_one() {
    for way in WAYS {
        let bench = Bench::new(way);
        let mut app = bench.start();
        let stale = r#"<hierarchy><node package="dev.seedwalk.demo" text="stale" bounds="[0,0][1,1]"/></hierarchy>"#;
        let nodes = app.screen.nodes().len();
        for (failed, half) in [(2, 0), (0, 2)] {
            let mut phone = bench.stand_in.phone();
            phone.files.insert("/data/local/tmp/seedwalk/dump.xml".to_owned(), stale.into());
            (phone.failed_dumps, phone.half_dumps) = (failed, half);
            drop(phone);
            assert_eq!(app.click("nothing").screen.nodes().len(), nodes);
        }
    }
}

#[test]
fn a_screen_that_never_settles_is_returned_as_unsettled() {
    for way in WAYS {
        let mut bench = Bench::new(way);
        bench.options.settle_seconds = 0.1;
        let mut app = bench.start();
        bench.stand_in.phone().is_restless = true;
        let Response { screen, effects } = app.click("nothing");
        assert!(effects.unsettled && screen.page().is_some());
        assert_eq!(screen.nodes().len() > 1, way.0 == DriverChoice::Server);
    }
}

#[test]
fn a_step_on_the_fast_way_takes_at_most_three_round_trips() {
    let bench = Bench::new((DriverChoice::Server, Android::V15));
    let mut app = bench.start();
    let field = app.target("name");
    for (command, trips) in [(Command::Click(app.target("nothing")), 2), (Command::Type(field, "a".into()), 3)] {
        bench.stand_in.phone().requests.clear();
        app.perform(&command);
        let mut requests = bench.stand_in.phone().requests.clone();
        // A busy machine may make the client open its stream anew, or look again before it acts.
        requests.retain(|request| request != "rpc:dumpWindowHierarchy" && request != "tcp:9008");
        assert_eq!(requests.len(), trips, "{requests:#?}");
    }
}

#[test]
fn an_app_that_was_there_before_is_touched_only_as_far_as_the_option_says() {
    let folder = tempfile::tempdir().unwrap();
    let (theirs, newer) = (std::fs::read(DEMO).unwrap(), folder.path().join("newer.apk"));
    // A zip's last two bytes are the length of its comment.
    std::fs::write(&newer, [&theirs[..theirs.len() - 2], &[1, 0, b'!']].concat()).unwrap();
    let mut bench = Bench::new(WAYS[2]);
    let mut outcome = |existing, app: &Path| {
        bench.options.existing = existing;
        bench.stand_in.phone().preinstall(vec![theirs.clone()]);
        bench.stand_in.phone().commands.clear();
        let keeps_data = bench.connect(app).map(|mut device| {
            device.perform(&Command::Reinstall).unwrap();
            device.installation().unwrap().keeps_data
        });
        let phone = bench.stand_in.phone();
        let wiped = phone.ran(&["pm", "clear"]) || phone.ran(&["pm", "uninstall"]);
        assert_eq!(phone.ran(&["am", "start"]), keeps_data.is_ok());
        (keeps_data.ok(), phone.apks() != [theirs.clone()], wiped)
    };
    assert_eq!(outcome(Existing::Refuse, DEMO.as_ref()), (None, false, false));
    assert_eq!(outcome(Existing::Keep, DEMO.as_ref()), (Some(true), false, false));
    assert_eq!(outcome(Existing::Keep, &newer), (None, false, false));
    assert_eq!(outcome(Existing::Update, &newer), (Some(true), true, false));
    assert_eq!(outcome(Existing::Wipe, &newer), (Some(false), true, true));
}

#[test]
fn an_install_is_seedwalks_until_somebody_else_installs_the_app() {
    let bench = Bench::new(WAYS[0]);
    drop(bench.start());
    bench.stand_in.phone().commands.clear();
    drop(bench.start());
    assert!(!bench.stand_in.phone().ran(&["pm", "install-commit"]));

    // What a run leaves that is killed while it installs.
    let note = "/data/local/tmp/seedwalk/installs/dev.seedwalk.demo".to_owned();
    bench.stand_in.phone().files.insert(note, "installing\n2025-06-11 10:00:00\n".into());
    drop(bench.start());

    bench.stand_in.phone().preinstall(vec![std::fs::read(DEMO).unwrap()]);
    assert!(bench.connect(DEMO.as_ref()).err().unwrap().to_string().contains("may hold real data"));
}

#[test]
fn keeping_data_holds_for_an_install_of_seedwalks_too() {
    for installed_before in [true, false] {
        let mut bench = Bench::new(WAYS[0]);
        if installed_before {
            drop(bench.start());
        }
        bench.stand_in.phone().commands.clear();
        bench.options.existing = Existing::Keep;
        assert!(bench.start().device.installation().unwrap().keeps_data);
        let phone = bench.stand_in.phone();
        assert!(!phone.ran(&["pm", "clear"]) && !phone.ran(&["pm", "uninstall"]));
        drop(phone);
        bench.options.existing = Existing::Refuse;
        assert!(bench.connect(DEMO.as_ref()).err().unwrap().to_string().contains("may hold real data"));
    }
}

#[test]
fn a_server_that_is_not_the_pinned_one_is_refused() {
    let mut bench = Bench::new(WAYS[1]);
    bench.options.server_jar = DEMO.to_owned();
    let before = bench.stand_in.phone().settings.clone();
    assert!(bench.connect(DEMO.as_ref()).err().unwrap().to_string().contains("pinned checksum"));
    assert_eq!(bench.stand_in.phone().settings, before);
}
