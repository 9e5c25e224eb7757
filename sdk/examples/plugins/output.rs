//! An output that lists the pages that a run reached, for comparing two runs with `diff`.

use std::{fs, path::Path};

use seedwalk_sdk::{Context, NoOptions, Output, Plugin, Report, Result};

pub struct PageList;

impl Plugin for PageList {
    const NAME: &str = "page-list";
    const ABOUT: &str = "Writes pages.txt, with a line for each page that was reached";
    type Options = NoOptions;

    fn new(_: NoOptions, _: &Context) -> Result<Self> {
        Ok(Self)
    }
}

impl Output for PageList {
    fn write(&mut self, report: &Report, folder: &Path) -> Result<()> {
        Ok(fs::write(folder.join("pages.txt"), lines(report))?)
    }
}

fn lines(report: &Report) -> String {
    // An id is the app's own text, and may hold anything, even a line end.
    let mut lines: Vec<String> = report.pages.iter().map(|seen| format!("{}\n", seen.page.id.escape_debug())).collect();
    lines.sort();
    lines.concat()
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::{Page, SeenPage, StateId};

    use super::*;

    #[test]
    fn each_page_has_one_line_in_order() {
        let seen = |class| {
            let page = Page::activity(class);
            SeenPage { page, state: StateId(0), screenshot: None, step: 1, visits: 1, start: false, way: None }
        };
        let report = Report { pages: vec![seen("app.Main"), seen("app.Help\n")], ..Report::default() };
        assert_eq!(lines(&report), "activity:app.Help\\n\nactivity:app.Main\n");
    }
}
