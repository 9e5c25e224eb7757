//! The XML of `uiautomator dump`, of openatx's server and of Appium.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use seedwalk_sdk::{Flags, Node, Text};

use super::rectangle;

/// A dump, with the nodes' flags as it states them. One that scrolls has all four directions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hierarchy {
    /// Quarter turns from the display's natural position.
    pub rotation: u32,
    pub roots: Vec<Root>,
    /// The nodes' packages, in order of first appearance.
    pub packages: Vec<String>,
}

/// A window.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Root {
    pub package: String,
    /// In pre-order.
    pub nodes: Vec<Node>,
}

impl Hierarchy {
    /// Reads the dump in `output`, whatever stands around it. One that is cut short is an error.
    pub fn parse(output: &str) -> Result<Self> {
        let start = output.find("<hierarchy").with_context(|| complaint(output))?;
        let mut reader = Reader::from_str(&output[start..]);
        let mut hierarchy = Self::default();
        let mut depth = 0;
        loop {
            match reader.read_event().context("the dump is damaged")? {
                Event::Start(element) => {
                    hierarchy.add(&element, depth)?;
                    depth += 1;
                }
                Event::Empty(element) => hierarchy.add(&element, depth)?,
                Event::End(_) => depth -= 1,
                event => ensure!(event != Event::Eof, "the dump is cut short"),
            }
            if depth == 0 {
                return Ok(hierarchy);
            }
        }
    }

    fn add(&mut self, element: &BytesStart<'_>, depth: u32) -> Result<()> {
        let mut node = Node { depth: depth.saturating_sub(1), ..Node::default() };
        let mut package = String::new();
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute.context("the dump is damaged")?;
            let value = &*attribute.value;
            let mut mark = |flag, when: &[u8]| node.flags.set(flag, value == when);
            match attribute.key.0 {
                b"checkable" => mark(Flags::CHECKABLE, b"true"),
                b"checked" => mark(Flags::CHECKED, b"true"),
                b"clickable" => mark(Flags::CLICKABLE, b"true"),
                b"enabled" => mark(Flags::DISABLED, b"false"),
                b"focused" => mark(Flags::FOCUSED, b"true"),
                b"long-clickable" => mark(Flags::LONG_CLICKABLE, b"true"),
                b"password" => mark(Flags::PASSWORD, b"true"),
                b"scrollable" => mark(Flags::SCROLLABLE, b"true"),
                b"selected" => mark(Flags::SELECTED, b"true"),
                b"class" => node.class = text(value),
                b"content-desc" => node.description = text(value),
                b"hint" => node.hint = text(value),
                b"resource-id" => node.id = text(value),
                b"text" => node.text = text(value),
                b"bounds" => node.bounds = rectangle(str::from_utf8(value)?).context("a node has no bounds")?,
                b"package" => package = String::from_utf8_lossy(value).into_owned(),
                b"rotation" if depth == 0 => self.rotation = str::from_utf8(value)?.parse().unwrap_or(0),
                _ => {}
            }
        }
        if !package.is_empty() && !self.packages.contains(&package) {
            self.packages.push(package.clone());
        }
        if depth == 1 {
            self.roots.push(Root { package, nodes: Vec::new() });
        }
        if let Some(root) = self.roots.last_mut() {
            root.nodes.push(node);
        }
        Ok(())
    }
}

/// Some versions write half an emoji as a reference that XML forbids. Such a text stays as it was written.
fn text(value: &[u8]) -> Text {
    let raw = String::from_utf8_lossy(value);
    Text::from(&*quick_xml::escape::unescape(&raw).unwrap_or(Cow::Borrowed(&raw)))
}

fn complaint(output: &str) -> String {
    let line = output.lines().find(|line| line.starts_with("ERROR")).or(output.lines().next()).unwrap_or("nothing");
    format!("instead of a dump, the device printed {}", &line[..line.floor_char_boundary(200)])
}

#[cfg(test)]
mod tests {
    use super::*;

    const DUMP: &str = r#"<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation="1"><node class="F" package="a.b" bounds="[0,0][9,9]"><node text="1 &lt; 2&#10;&#55357;" package="a.b" enabled="false" bounds="[-1,2][3,4]" /><node text="&amp;日本" package="a.b" clickable="true" bounds="[0,0][1,1]" /></node><node package="c.d" bounds="[0,0][9,1]" /></hierarchy>"#;

    #[test]
    fn a_dump_is_read_through_the_noise_around_it() {
        let dump = Hierarchy::parse(&format!("java.io.Oops: <init>\n{DUMP}UI hierchary dumped to: /dev/tty")).unwrap();
        assert_eq!((dump.rotation, &dump.packages[..]), (1, &["a.b".to_owned(), "c.d".to_owned()][..]));
        let [root, first, second] = &dump.roots[0].nodes[..] else { panic!("{dump:?}") };
        assert_eq!((root.depth, first.depth, first.flags, first.bounds.left), (0, 1, Flags::DISABLED, -1));
        assert_eq!((second.text.as_str(), second.flags), ("&日本", Flags::CLICKABLE));
    }

    #[test]
    fn no_part_of_a_dump_passes_for_a_whole_one() {
        assert!(DUMP.char_indices().all(|(end, _)| Hierarchy::parse(&DUMP[..end]).is_err()));
        let error = Hierarchy::parse("noise\nERROR: could not get idle state.\n").unwrap_err();
        assert!(error.to_string().ends_with("could not get idle state."));
    }
}
