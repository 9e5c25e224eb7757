//! Joins the page's sources and a run's data into one document.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

macro_rules! sources {
    ($($name:literal),* $(,)?) => { concat!($(include_str!(concat!("../../web/", $name))),*) };
}

const GRAPH_LIBRARY: &str = include_str!("../../vendor/cytoscape/cytoscape.min.js");

const STYLES: &str = sources!["css/base.css", "css/findings.css", "css/map.css", "css/coverage.css", "css/live.css"];

/// The modules become one, so their top-level names differ, and a `main.js`, which alone acts when loaded, comes last.
const MODULES: &str = sources![
    "place.js",
    "dom.js",
    "theme.js",
    "run.js",
    "command.js",
    "pictures.js",
    "overview.js",
    "trace.js",
    "findings.js",
    "map/model.js",
    "map/layout.js",
    "map/style.js",
    "map/label.js",
    "map/preview.js",
    "map/canvas.js",
    "map/search.js",
    "map/details.js",
    "map/section.js",
    "chart.js",
    "coverage.js",
    "unreached.js",
    "report.js",
];
const SAVED: &str = sources!["main.js"];
const SERVED: &str = sources!["live/film.js", "live/dock.js", "live/main.js"];

/// The page that shows `data`, which is JSON.
pub fn with(data: &str) -> String {
    assemble(data, SAVED, "'none'")
}

/// The page that asks its server for the data.
pub fn served() -> String {
    assemble("null", SERVED, "'self'")
}

fn assemble(data: &str, start: &str, allowed_servers: &str) -> String {
    let script = without_imports(&[MODULES, start].concat());
    format!(
        include_str!("../../web/page.html"),
        allowed_scripts = [GRAPH_LIBRARY, &script].map(fingerprint).join(" "),
        allowed_servers = allowed_servers,
        styles = STYLES,
        // Inside a script element, only `<` can start anything but text.
        data = data.replace('<', "\\u003c"),
        graph_library = GRAPH_LIBRARY,
        script = script,
    )
}

/// A page on disk cannot import other files.
fn without_imports(modules: &str) -> String {
    modules.lines().filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect()
}

/// How a content security policy names a script. Browsers hash it with Unix line ends, whatever the checkout has.
fn fingerprint(script: &str) -> String {
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(script.replace("\r\n", "\n"))))
}
