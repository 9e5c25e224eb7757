//! Made-up runs.

use std::fs;

use image::{Rgb, RgbImage};
use seedwalk_sdk::{
    Action, Alert, Direction, Event, Finding, Flags, Intent, Move, Page, Point, Progress, Report, RunOutcome, Screen,
    SeedEvent, SeedPage, SeedTransition, SeedWidget, SeenPage, SeenState, SeenTransition, StateId, SystemEvent, Value,
    Verdict, offers, stable_hash, testing,
};
use tempfile::TempDir;

/// Texts that mean something to HTML, YAML, Java, Maestro, regular expressions, SARIF, XML or Graphviz.
pub const HOSTILE: [&str; 14] = [
    "</script><script>window.hacked = 1</script>",
    "<img src=x onerror=\"window.hacked = 1\"><!--",
    "\"quoted\" 'single' back\\slash\\",
    ".*",
    "(a|b)+[c]? ^$ \\Q\\E",
    "${1 + 1} \\${2} ${a$b} $${3}",
    "key: [value], # comment &anchor *alias !tag",
    "two\nlines\n---\n- stopApp",
    "nul\0 bell\x07 escape\x1b[31m next\u{85} line\u{2028} bidi\u{202e} \u{ffff}",
    "\\u0022); System.exit(1); // \\u000a */",
    "]]> &amp; &lt; <![CDATA[",
    "[link](https://example.invalid) {0} {data}",
    "\\N \\G \\l } -> {",
    "Größe 日本語 😀",
];

/// A run in the making, and its folder.
pub struct Run {
    pub report: Report,
    pub folder: TempDir,
}

impl Run {
    pub fn new(first: Screen) -> Self {
        let mut report = Report { profile: "rldroid".into(), device: "jvm".into(), seed: 7, ..Report::default() };
        (report.outcome, report.app.package, report.app.version) = (RunOutcome::Completed, "app".into(), "1.2".into());
        let mut run = Self { report, folder: tempfile::Builder::new().prefix("my run ").tempdir().unwrap() };
        fs::create_dir(run.folder.path().join("screens")).unwrap();
        run.add_state(first, None);
        run
    }

    /// The offered action on the widget with that label or id.
    pub fn action(&self, state: StateId, event: Event, name: &str) -> Action {
        let screen = &self.report.screens[state.index()];
        let mut actions = offers(screen, &[], &[]).into_iter().map(|offer| offer.action(screen));
        let named = |action: &Action| action.widget().is_none_or(|w| w.text == name || w.short_id() == name);
        actions.find(|action| action.event() == event && named(action)).unwrap()
    }

    /// Taps a widget, which leads to a new state.
    pub fn tap(&mut self, from: StateId, name: &str, to: Screen) -> StateId {
        self.step(from, self.action(from, Event::Click, name), to)
    }

    pub fn step(&mut self, from: StateId, action: Action, to: Screen) -> StateId {
        let to = self.add_state(to, Some((from, action.clone())));
        self.link(from, action, to);
        to
    }

    pub fn link(&mut self, from: StateId, action: Action, to: StateId) {
        let [from, to] = [from, to].map(|state| self.report.states[state.index()].page.clone());
        self.report.transitions.push(SeenTransition { from, to, action, count: 1 });
    }

    /// Adds a finding whose steps are taken in those states.
    pub fn find(&mut self, verdict: Verdict, alert: Alert, path: Vec<(StateId, Action)>) -> &mut Finding {
        let path = path.into_iter().map(|(state, action)| {
            let SeenState { page, screenshot, .. } = self.report.states[state.index()].clone();
            Move { action, page: Some(page), screenshot, screen: self.report.screens[state.index()].id() }
        });
        let finding = serde_json::json!({
            "id": format!("f{}", self.report.findings.len()), "detector": "crash", "alert": alert, "files": [],
            "step": 9, "count": 2, "verdict": verdict, "minimal": true, "path": path.collect::<Vec<_>>(),
            "replays": 3, "reproduced": if verdict == Verdict::Flaky { 1 } else { 3 },
        });
        self.report.findings.push(serde_json::from_value(finding).unwrap());
        self.report.findings.last_mut().unwrap()
    }

    fn add_state(&mut self, screen: Screen, way: Option<(StateId, Action)>) -> StateId {
        let (report, page) = (&mut self.report, screen.page().unwrap().clone());
        let state = StateId(report.states.len() as u32);
        report.steps += 3;
        let (step, known) = (report.steps, report.pages.iter().find(|seen| seen.page.id == page.id));
        // Later states borrow their page's picture, which keeps a large run quick to make.
        let screenshot = known.map_or(Some(format!("screens/{state}.png")), |seen| seen.screenshot.clone());
        if known.is_none() {
            let (page, screenshot) = (page.clone(), screenshot.clone());
            paint(&screen).save(self.folder.path().join(screenshot.as_ref().unwrap())).unwrap();
            if !report.activities.contains(&page.activity.to_string()) {
                report.activities.push(page.activity.to_string());
                report.app.activities.push(page.activity.to_string());
            }
            report.pages.push(SeenPage { page, state, screenshot, step, visits: 2, start: way.is_none(), way: None });
            report.progress.push(Progress {
                step,
                seconds: step as f64 / 50.0,
                pages: report.pages.len(),
                methods: None,
            });
        }
        report.states.push(SeenState { page: page.id, screenshot, step, visits: 2, way });
        report.screens.push(screen);
        state
    }

    fn promise(&mut self, from: &str, widget: &str, to: &str) {
        let [from, to] = [from, to].map(|class| Page::activity(&format!("app.{class}")));
        let widget = SeedWidget { id: format!("app:id/{widget}"), ..SeedWidget::default() };
        let cause = SeedEvent { event: Event::Click, widget, handler: String::new() };
        self.report.seed_graph.transitions.push(SeedTransition {
            from: from.id.to_string(),
            to: to.id.to_string(),
            cause,
        });
        self.report.seed_graph.pages.push(SeedPage::new(to));
    }
}

/// A bar in a colour of the page's own, and a speckled line for each text.
fn paint(screen: &Screen) -> RgbImage {
    let [r, g, b, ..] = stable_hash(&screen.page().unwrap().id).to_le_bytes();
    let mut pixels = [[r / 2, g / 2, b].repeat(360 * 48), vec![250; 360 * 672 * 3]].concat();
    for node in screen.nodes().iter().filter(|node| !node.text.is_empty() && node.bounds.bottom <= 720) {
        for y in node.bounds.top as usize + 18..node.bounds.top as usize + 30 {
            let ink = stable_hash((&node.text, y)).to_le_bytes().map(|shade| [shade; 3]).concat().repeat(20);
            pixels[(y * 360 + 16) * 3..][..ink.len()].copy_from_slice(&ink);
        }
    }
    image::ImageBuffer::<Rgb<u8>, _>::from_raw(360, 720, pixels).unwrap()
}

pub fn screen(activity: &str, outline: &str) -> Screen {
    testing::screen(&format!("app.{activity}"), outline)
}

pub fn crash() -> Alert {
    let details = "java.lang.ArithmeticException: divide by zero\n\tat app.Editor.average(Editor.java:12)\n\tat android.view.View.performClick(View.java:7)\n";
    let details = details.to_owned() + &"\tat android.os.Looper.loop(Looper.java:3)\n".repeat(5);
    Alert {
        details,
        exception: Some("java.lang.ArithmeticException".into()),
        frame: Some("app.Editor.average".into()),
        location: Some(("app/Editor.java".into(), 12)),
        ..Alert::new("key", "ArithmeticException: divide by zero")
    }
}

const MAIN: &str = r#"
    Frame
      Button #add "Add" clickable
      Button #help "Help" clickable
      Button #sync "Sync" clickable
      Button "More" clickable
      ListView #notes list scroll-down
        TextView #row "Milk" clickable
        TextView #row "Eggs" clickable"#;
const EDITOR: &str = "Frame\n EditText #title editable\n Button #stats \"Statistics\" clickable";

/// A notes app with a menu, a dialog, a finding of three verdicts and a page for each reason of not being reached.
pub fn notes() -> Run {
    let (mut run, main) = (Run::new(screen("Main", MAIN)), StateId(0));
    let editor = run.tap(main, "add", screen("Editor", EDITOR));
    let widget = run.action(editor, Event::Type, "title").widget().unwrap().clone();
    let typing = Action::Type { widget, value: Some(Value::Text("Tea".into())) };
    let typed = run.step(editor, typing.clone(), screen("Editor", &EDITOR.replace("#title", "#title \"Tea\"")));
    let menu = format!("{MAIN}\n    List @options-menu\n      TextView \"Settings\" clickable");
    let menu = run.tap(main, "More", screen("Main", &menu));
    let settings = run.tap(
        menu,
        "Settings",
        screen("Settings", "Frame\n Button #about \"About\" clickable\n Button #wipe clickable blocked"),
    );
    let about = run.tap(settings, "about", screen("Settings", "Frame\nFrame @dialog=app.About\n TextView \"Credits\""));
    for (from, to) in [(editor, main), (menu, main), (settings, main), (about, settings)] {
        run.link(from, Action::Back, to);
    }
    run.link(main, run.action(main, Event::Click, "sync"), main);
    run.link(main, run.action(main, Event::Click, "Eggs"), editor);

    let (add, stats) = (run.action(main, Event::Click, "add"), run.action(typed, Event::Click, "stats"));
    let race = Alert { widget: stats.widget().cloned(), ..Alert::new("race", "A race") };
    run.find(Verdict::Flaky, race, vec![(main, add.clone())]).screenshot = Some(format!("screens/{editor}.png"));
    run.find(Verdict::Confirmed, crash(), vec![(main, add), (editor, typing), (typed, stats)]);
    let limit = Alert { host_limit: Some("libfast.so".into()), ..Alert::new("native", "UnsatisfiedLinkError") };
    run.find(Verdict::HostLimit, limit, Vec::new());

    let promises = [
        ("Main", "add", "Editor"),
        ("Editor", "stats", "Statistics"),
        ("Main", "help", "Help"),
        ("Main", "sync", "Login"),
        ("Main", "admin", "Admin"),
        ("Login", "forgot", "Reset"),
        ("Settings", "wipe", "Wipe"),
    ];
    promises.into_iter().for_each(|(from, widget, to)| run.promise(from, widget, to));
    run.report.app.activities.push("app.Unused".into());
    let methods = ["app.Main.onCreate()V", "app.Main$1.run()V", "app.Editor.average()I", "app.db.Store.wipe()V"];
    (run.report.app.methods, run.report.covered) = (Some(methods.map(Into::into).into()), vec![0, 2]);
    run.report.progress.iter_mut().for_each(|row| row.methods = Some(row.pages.min(2)));
    run
}

/// A run in which every string is hostile. Its first screen has a field, then a button for each of [`HOSTILE`]. Its
/// first finding taps each button and then types each text.
pub fn hostile() -> Run {
    let mut capture =
        testing::capture("app.Main", &format!("Frame\n EditText #field editable{}", "\n Button clickable".repeat(14)));
    capture.nodes[2..].iter_mut().zip(HOSTILE).for_each(|(node, text)| node.text = text.into());
    let (mut run, main) = (Run::new(Screen::new(capture)), StateId(0));
    let taps = HOSTILE.map(|text| run.action(main, Event::Click, text));
    let field = run.action(main, Event::Type, "field").widget().unwrap().clone();
    let typings = HOSTILE.map(|text| Action::Type { widget: field.clone(), value: Some(Value::Text(text.into())) });
    run.find(Verdict::Confirmed, crash(), taps.iter().cloned().chain(typings).map(|action| (main, action)).collect());

    for (text, tap) in HOSTILE.into_iter().zip(taps) {
        let mut capture = testing::capture(text, "Frame\n Button clickable");
        let node = &mut capture.nodes[1];
        (capture.facts.route, node.text, node.id, node.class) = (text.into(), text.into(), text.into(), text.into());
        run.step(main, tap.clone(), Screen::new(capture));
        let [details, exception, frame, file] = [text; 4].map(String::from);
        let (exception, frame, location) = (Some(exception), Some(frame), Some((format!("../{file}"), 3)));
        let alert = Alert { details, exception, frame, location, ..Alert::new(text, text) };
        let finding = run.find(Verdict::Confirmed, alert, vec![(main, tap)]);
        (finding.detector, finding.files) = (text.into(), vec![text.into(), "javascript:hacked=1".into()]);
        run.promise(text, text, text);
    }
    let report = &mut run.report;
    (report.app.version, report.profile, report.device) = (HOSTILE[0].into(), HOSTILE[1].into(), HOSTILE[1].into());
    report.app.methods = Some(HOSTILE.map(|text| format!("{text}.{text}.{text}()V")).into());
    report.seed_graph.diagnostics = HOSTILE.map(Into::into).into();
    report.refused_hosts = HOSTILE.map(Into::into).into();
    run
}

/// A run with one finding that takes every kind of action that a user can, on widgets of every description.
pub fn every_action() -> Run {
    let outline =
        "Frame\n EditText #pin editable submits\n Image clickable long-clickable\n Scroll scroll-down\n  Text";
    let mut capture =
        testing::capture("app.Main", &format!("{outline}\n Pager #pager scroll-right\n Image\n EditText"));
    (capture.nodes[6].description, capture.nodes[6].flags) = ("Share".into(), Flags::CLICKABLE);
    (capture.nodes[7].hint, capture.nodes[7].flags) = ("Name".into(), Flags::EDITABLE);
    let mut run = Run::new(Screen::new(capture));
    let widget = |node: usize| run.report.screens[0].widget(node);
    let (from, to) = (Point { x: 36, y: 72 }, Point { x: 180, y: 360 });
    let link =
        Intent { action: "android.intent.action.VIEW".into(), data: "app://x/\"${1}` y".into(), ..Intent::default() };
    let system =
        [SystemEvent::Rotate, SystemEvent::Background, SystemEvent::ProcessDeath, SystemEvent::DenyPermissions];
    let actions = [
        Action::Click { widget: widget(2) },
        Action::LongClick { widget: widget(6) },
        Action::DoubleClick { widget: widget(6) },
        Action::ClickAndLeave { widget: widget(6) },
        Action::Type { widget: widget(1), value: Some(Value::Secret("PIN".into())) },
        Action::Type { widget: widget(7), value: Some(Value::Text(String::new())) },
        Action::Submit { widget: widget(1) },
        Action::Scroll { widget: widget(3), direction: Direction::Down },
        Action::Scroll { widget: widget(5), direction: Direction::Right },
        Action::Back,
        Action::Menu,
        Action::Key { code: 24 },
        Action::Gesture { from, to: from, millis: 0 },
        Action::Gesture { from, to, millis: 300 },
        Action::Wait { millis: 1 },
        Action::Open { intent: link },
        Action::Launch,
        Action::Restart,
    ];
    let actions = actions.into_iter().chain(system.map(|what| Action::System { what })).chain([Action::Reinstall]);
    run.find(Verdict::Confirmed, crash(), actions.map(|action| (StateId(0), action)).collect());
    run
}

/// As large as ApiDemos: 331 activities under lists of lists, and 5,000 states of 15 widgets.
pub fn large() -> Run {
    let list = |name: &str, variant: usize| {
        let rows: String = (0..14).map(|row| format!("\n  Text #row \"{name} {row}\" clickable")).collect();
        screen(name, &format!("Frame\n Button #count \"Count {variant}\" clickable\n List list{rows}"))
    };
    let mut run = Run::new(list("Demo0", 0));
    for number in 1..5000 {
        if number < 331 {
            let (parent, row) = ((number - 1) / 14, (number - 1) % 14);
            let (from, label) = (StateId(parent as u32), format!("Demo{parent} {row}"));
            let to = run.tap(from, &label, list(&format!("Demo{number}"), 0));
            run.link(to, Action::Back, from);
        } else {
            run.tap(StateId((number % 331) as u32), "count", list(&format!("Demo{}", number % 331), number));
        }
    }
    run.report.app.methods = Some((0..30_000).map(|n| format!("app.p{}.C{}.m{n}()V", n / 500, n / 10)).collect());
    run.report.covered = (0..30_000).step_by(3).collect();
    let last = run.action(StateId(330), Event::Click, "count");
    run.find(Verdict::Unconfirmed, crash(), vec![(StateId(330), last); 5000]);
    run
}
