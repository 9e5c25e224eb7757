//! Driving with the commands that every Android has.

use anyhow::Result;
use seedwalk_sdk::{Flags, Node, Point, Screen, Screenshot};

use super::{Done, Driver, Input, key};
use crate::adb::{Link, Script};
use crate::parse::hierarchy::Hierarchy;
use crate::parse::screencap;
use crate::phone::FOLDER;

/// How many characters or keys go into one command.
const BATCH: usize = 200;
/// Old versions dump a password as empty.
const PASSWORD_LENGTH: usize = 64;

pub struct ShellDriver {
    link: Link,
    package: String,
    warned: bool,
}

impl ShellDriver {
    pub fn new(link: &Link, package: &str) -> Self {
        Self { link: link.clone(), package: package.to_owned(), warned: false }
    }

    /// Taps the field. Keys go wherever the focus is, so this also checks that a field like it has taken that.
    fn focus(&mut self, screen: &Screen, field: usize, at: Point) -> Result<bool> {
        self.send(&[Input::Tap(at)])?;
        let wanted = &screen.nodes()[field];
        let is_it = |node: &Node| node.is(Flags::FOCUSED) && (&node.id, &node.class) == (&wanted.id, &wanted.class);
        let roots = self.dump()?.map_or_else(|_| Vec::new(), |dump| dump.roots);
        Ok(roots.iter().any(|root| root.package == self.package && root.nodes.iter().any(is_it)))
    }

    fn clear(&self, field: &Node) -> Result<()> {
        let length = field.text.chars().count().max(if field.is(Flags::PASSWORD) { PASSWORD_LENGTH } else { 0 });
        // The End key stops at the end of a line, so there may be text on both sides.
        let deletions = [key::DELETE, key::FORWARD_DELETE].into_iter().cycle().take(2 * length);
        let keys: Vec<String> = [key::MOVE_END].into_iter().chain(deletions).map(|code| code.to_string()).collect();
        let press = |keys: &[String]| self.link.run(["input", "keyevent"].into_iter().chain(keys.iter().map(|k| &**k)));
        keys.chunks(BATCH).filter(|_| length > 0).try_for_each(|keys| press(keys).map(drop))
    }
}

impl Driver for ShellDriver {
    fn start(&mut self) -> Result<()> {
        Ok(())
    }

    fn dump(&mut self) -> Result<Result<Hierarchy>> {
        // A dump that fails writes nothing and exits with 0, so no earlier file may be there.
        let path = format!("{FOLDER}/dump.xml");
        let remove = ["rm", "-f", &path];
        let script = Script::of(remove).then(["uiautomator", "dump", &path]).then(["cat", &path]).then(remove);
        let [_, said, dump, _] = self.link.run_each(&script)?;
        Ok(Hierarchy::parse(if said.contains("dumped to") { &dump } else { &said }))
    }

    fn waits_for_idle(&self) -> bool {
        true
    }

    fn send(&mut self, inputs: &[Input]) -> Result<()> {
        let script = inputs.iter().fold(Script::default(), |script, input| {
            let (verb, numbers): (_, Vec<i64>) = match *input {
                Input::Tap(at) => ("tap", vec![at.x.into(), at.y.into()]),
                Input::Swipe { from, to, millis } => {
                    ("swipe", vec![from.x.into(), from.y.into(), to.x.into(), to.y.into(), millis.into()])
                }
                Input::Key(code) => ("keyevent", vec![code.into()]),
            };
            script.then(["input".to_owned(), verb.to_owned()].into_iter().chain(numbers.iter().map(i64::to_string)))
        });
        let said = self.link.run_all(&script)?.concat();
        // An old Android says the same of a touch that lands on a window as it closes.
        if said.contains("INJECT_EVENTS") {
            log::warn!("the device refused input; some phones have a developer option that allows it over USB");
        }
        Ok(())
    }

    fn fill(&mut self, screen: &Screen, field: usize, at: Point, text: &str) -> Result<Done> {
        if !text.chars().all(|c| c == ' ' || c.is_ascii_graphic()) {
            let reason = "the shell types only printable ASCII; --set device.driver=server types any text";
            if !std::mem::replace(&mut self.warned, true) {
                log::warn!("{reason}");
            }
            return Ok(Err(reason.into()));
        } else if !self.focus(screen, field, at)? {
            return Ok(Err("the field did not take the focus".into()));
        }
        self.clear(&screen.nodes()[field])?;
        arguments(text).try_for_each(|argument| self.link.run(["input", "text", &argument]).map(drop)).map(Ok)
    }

    fn screenshot(&mut self) -> Result<Option<Screenshot>> {
        screenshot(&self.link)
    }
}

pub(super) fn screenshot(link: &Link) -> Result<Option<Screenshot>> {
    Ok(link.run_raw(&Script::quietly(["screencap"]))?.pop().and_then(screencap::screenshot))
}

/// `input text` reads `%s` as a space and has no escape for it, so each `%` ends an argument.
fn arguments(ascii: &str) -> impl Iterator<Item = String> {
    let pieces = ascii.split_inclusive('%').flat_map(|piece| piece.as_bytes().chunks(BATCH));
    pieces.map(|piece| String::from_utf8_lossy(piece).replace(' ', "%s"))
}
