//! Touches, keys and text.

use seedwalk_sdk::{Command, Flags, Node, Point, SystemEvent, Target};

use super::{Front, Phone, STATUS_BAR};

const HOME: u32 = 3;
const BACK: u32 = 4;
const SHIFT: u32 = 59;
const ENTER: u32 = 66;
const DELETE: u32 = 67;
const MENU: u32 = 82;
const FORWARD_DELETE: u32 = 112;
const MOVE_END: u32 = 123;
const WAKE_UP: u32 = 224;
const LONG_PRESS_MILLIS: u32 = 500;

impl Phone {
    pub(crate) fn touch(&mut self, from: Point, to: Point, millis: u32) {
        let [from, to] = [from, to].map(|point| Point { y: point.y - STATUS_BAR, ..point });
        let height = self.app_size().1 as i32;
        match self.front {
            _ if !(0..height).contains(&from.y) => self.mistakes.push("a touch on a system bar".to_owned()),
            Front::App if self.keyboard && from.y > height / 2 => {
                self.mistakes.push("a touch on the keyboard".to_owned())
            }
            Front::App => {
                let is_field = |node: &Node| node.is(Flags::EDITABLE) && node.bounds.contains(from) && from == to;
                if let Some(field) = self.screen.front().find(|&node| is_field(&self.screen.nodes()[node])) {
                    (self.focus, self.keyboard) = (Some(field), true);
                }
                let pressed = self.screen.front().rfind(|&node| self.screen.nodes()[node].bounds.contains(from));
                self.perform(&match pressed.filter(|_| from == to && millis >= LONG_PRESS_MILLIS) {
                    Some(node) => Command::LongClick(Target { node, point: from }),
                    None => Command::Gesture { from, to, millis },
                });
            }
            Front::PermissionDialog | Front::CrashDialog => {
                let window = self.window().1;
                let button = window.iter().rfind(|node| node.bounds.contains(from));
                self.answers.extend(button.map(|button| button.short_id().to_owned()));
                self.front = if self.front == Front::CrashDialog { Front::Launcher } else { Front::App };
            }
            Front::Frozen => self.log_anr(),
            other => self.mistakes.push(format!("a touch in {other:?}")),
        }
        self.count_input();
    }

    pub(crate) fn press(&mut self, codes: &[u32]) {
        if codes == [WAKE_UP] {
            return;
        }
        for &code in codes {
            self.press_one(code);
        }
        self.count_input();
    }

    fn press_one(&mut self, code: u32) {
        match (self.front, code) {
            (Front::Frozen, _) => self.log_anr(),
            (_, HOME) => self.stop_app(Command::System(SystemEvent::Background)),
            (Front::App, BACK) if self.keyboard => self.keyboard = false,
            (Front::App, BACK) => self.perform(&Command::Back),
            (Front::App, MENU) => self.perform(&Command::Menu),
            (Front::App, ENTER) => {
                self.field().into_iter().for_each(|(field, _)| self.perform(&Command::Submit(field)))
            }
            (Front::App, DELETE) => {
                self.edit(|text| text.truncate(text.char_indices().last().map_or(0, |last| last.0)))
            }
            (_, SHIFT) | (Front::App, MOVE_END | FORWARD_DELETE) | (Front::Launcher | Front::CrashDialog, BACK) => {}
            (Front::App, code) => self.perform(&Command::Key(code)),
            (_, BACK) => self.front = Front::App,
            (other, code) => self.mistakes.push(format!("key {code} in {other:?}")),
        }
    }

    /// `input text`.
    pub(super) fn type_keys(&mut self, argument: &str) -> &'static str {
        if !argument.is_ascii() {
            return "java.lang.NullPointerException: Attempt to get length of null array\n";
        }
        self.edit(|text| text.push_str(&argument.replace("%s", " ")));
        ""
    }

    /// Taps the n-th node that matches and replaces its text. Returns whether there is one.
    pub(crate) fn set_text(&mut self, matches: impl Fn(&Node) -> bool, instance: usize, text: &str) -> bool {
        let field = self.screen.front().filter(|&node| matches(&self.screen.nodes()[node])).nth(instance);
        let Some(field) = field.filter(|_| self.front == Front::App) else { return false };
        (self.focus, self.keyboard) = (Some(field), true);
        self.edit(|old| text.clone_into(old));
        self.count_input();
        true
    }

    fn field(&self) -> Option<(Target, String)> {
        let node = self.focus.filter(|_| self.front == Front::App)?;
        let field = self.screen.nodes().get(node).filter(|field| field.is(Flags::EDITABLE))?;
        Some((Target { node, point: field.bounds.center() }, field.text.to_string()))
    }

    fn edit(&mut self, change: impl FnOnce(&mut String)) {
        let Some((field, old)) = self.field() else { return self.mistakes.push("text without a field".to_owned()) };
        let mut text = old.clone();
        change(&mut text);
        if text != old {
            self.typed.push(text.clone());
            self.perform(&Command::Type(field, text));
        }
    }

    fn count_input(&mut self) {
        self.inputs += 1;
        if let Some(mishap) = self.mishaps.remove(&self.inputs) {
            mishap(self);
        }
    }
}
