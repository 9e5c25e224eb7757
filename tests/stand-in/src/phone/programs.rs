//! The programs that the shell can run.

use seedwalk_sdk::{Command, Intent, Point, SystemEvent};

use super::{Front, Phone};
use crate::Android;

const TAP_MILLIS: u32 = 20;

impl Phone {
    /// Returns what the program prints.
    pub(crate) fn run(&mut self, words: &[&str]) -> Vec<u8> {
        self.commands.push(words.iter().map(|word| (*word).to_owned()).collect());
        let printed = match *words {
            ["screencap"] => return self.screencap(),
            ["cat", path] if self.files.contains_key(path) => return self.files[path].clone(),
            ["cat", path] => Some(format!("cat: {path}: No such file or directory\n")),
            ["rm", "-f", path] => Some(self.files.remove(path)).map(|_| String::new()),
            ["date", "+%Y-%m-%d %H:%M:%S"] => Some(self.date() + "\n"),
            ["date", "+%m-%d %H:%M:%S.000"] => Some(format!("{}.000\n", &self.date()["2025-".len()..])),
            ["getprop", name] => Some(self.property(name) + "\n"),
            ["wm", "size"] => {
                Some(self.natural_size()).map(|(width, height)| format!("Physical size: {width}x{height}\n"))
            }
            ["wm", "density"] => Some("Physical density: 160\n".to_owned()),
            ["wm", "dismiss-keyguard"] => Some(String::new()),
            ["logcat", "-d", "-v", "threadtime", "-t", since, ref filter @ ..] => Some(self.logcat(since, filter)),
            ["uiautomator", "dump", path] => Some(self.dump_to(path)),
            ["am", ref rest @ ..] => self.am(rest),
            ["dumpsys", ref rest @ ..] => self.dumpsys(rest),
            ["input", ref rest @ ..] => self.input(rest),
            ["pm", ref rest @ ..] => self.pm(rest),
            ["settings", ref rest @ ..] => self.setting(rest),
            _ => None,
        };
        if printed.is_none() {
            self.mistakes.push(format!("the command {words:?}"));
        }
        printed.unwrap_or_default().into_bytes()
    }

    fn property(&self, name: &str) -> String {
        let qemu = if self.android == Android::V15 { "ro.boot.qemu" } else { "ro.kernel.qemu" };
        match name {
            "ro.build.version.sdk" => (self.android as u32).to_string(),
            "ro.serialno" => self.number.clone(),
            _ if name == qemu && self.is_emulator => "1".to_owned(),
            _ => String::new(),
        }
    }

    fn screencap(&mut self) -> Vec<u8> {
        let (width, height, rgba) = self.picture();
        // Later versions add the colour space.
        let header = &[width, height, 1, 1][..if self.android == Android::V8 { 3 } else { 4 }];
        [header.iter().flat_map(|word| word.to_le_bytes()).collect(), rgba].concat()
    }

    fn dump_to(&mut self, path: &str) -> String {
        if self.servers > 0 {
            self.mistakes.push("a dump while openatx's server holds the connection".to_owned());
        }
        match self.dump(false) {
            _ if self.is_restless => "ERROR: could not get idle state.\n".to_owned(),
            dump if dump.is_empty() => "ERROR: null root node returned by UiTestAutomationBridge.\n".to_owned(),
            dump => {
                self.files.insert(path.to_owned(), dump.into_bytes());
                format!("UI hierchary dumped to: {path}\n")
            }
        }
    }

    fn input(&mut self, words: &[&str]) -> Option<String> {
        let numbers: Option<Vec<i32>> = words.iter().skip(1).map(|word| word.parse().ok()).collect();
        match (words, numbers.as_deref()) {
            (["text", argument], _) => return Some(self.type_keys(argument).to_owned()),
            (["tap", ..], Some(&[x, y])) => self.touch(Point { x, y }, Point { x, y }, TAP_MILLIS),
            (["swipe", ..], Some(&[x, y, to_x, to_y, millis])) => {
                self.touch(Point { x, y }, Point { x: to_x, y: to_y }, millis as u32);
            }
            (["keyevent", ..], Some(codes)) => self.press(&codes.iter().map(|&code| code as u32).collect::<Vec<_>>()),
            _ => return None,
        }
        Some(String::new())
    }

    fn setting(&mut self, words: &[&str]) -> Option<String> {
        match *words {
            ["get", _, name] => return Some(format!("{}\n", self.settings.get(name).map_or("null", String::as_str))),
            ["delete", _, name] => drop(self.settings.remove(name)),
            ["put", _, name, value] => {
                let old = self.settings.insert(name.to_owned(), value.to_owned());
                if name == "user_rotation" && old.is_some_and(|old| old != value) && self.front == Front::App {
                    self.perform(&Command::System(SystemEvent::Rotate));
                }
            }
            _ => return None,
        }
        Some(String::new())
    }

    fn am(&mut self, words: &[&str]) -> Option<String> {
        match *words {
            ["force-stop", name] if name == self.package_name() => self.stop_app(Command::Restart),
            ["kill", name] if name == self.package_name() => self.stop_app(Command::System(SystemEvent::ProcessDeath)),
            ["start", ref options @ ..] => return self.start(options),
            _ => return None,
        }
        Some(String::new())
    }

    fn start(&mut self, mut options: &[&str]) -> Option<String> {
        let mut intent = Intent::default();
        while !options.is_empty() {
            match *options {
                ["--es", name, value, ..] => drop(intent.extras.insert(name.to_owned(), value.to_owned())),
                ["-a", action, ..] => intent.action = action.to_owned(),
                ["-c", category, ..] => intent.categories.push(category.to_owned()),
                ["-d", data, ..] => intent.data = data.to_owned(),
                ["-n", component, ..] => intent.component = component.split_once('/')?.1.to_owned(),
                ["-t", mime, ..] => intent.mime = mime.to_owned(),
                ["-f" | "-p", _, ..] => {}
                _ => return None,
            }
            options = &options[if options[0] == "--es" { 3 } else { 2 }..];
        }
        let starting = format!("Starting: Intent {{ act={} }}\n", intent.action);
        if intent.action == "android.intent.action.MAIN" {
            self.start_app()
        } else {
            self.perform(&Command::Open(intent))
        }
        Some(starting)
    }
}
