//! Finding a picture for a step, on which its widget can be marked.

use std::collections::HashMap;

use seedwalk_sdk::{Action, Move, Report, Screen};

use crate::files;

/// The states' pictures, each with the screen that it shows.
pub struct Album<'a> {
    screens: HashMap<&'a str, &'a Screen>,
    by_page: HashMap<&'a str, Vec<(&'a str, &'a Screen)>>,
}

impl<'a> Album<'a> {
    pub fn new(report: &'a Report) -> Self {
        let mut album = Self { screens: HashMap::new(), by_page: HashMap::new() };
        for (state, screen) in report.states.iter().zip(&report.screens) {
            if let Some(path) = picture(&state.screenshot).filter(|path| !album.screens.contains_key(path)) {
                album.screens.insert(path, screen);
                album.by_page.entry(&state.page).or_default().push((path, screen));
            }
        }
        album
    }

    /// The step's own picture. A long path is not filmed, so failing that, one of its page with the widget in its place.
    pub fn of(&self, step: &'a Move) -> Option<&'a str> {
        let own = picture(&step.screenshot);
        own.filter(|path| self.screens.get(path).is_none_or(|screen| fits(&step.action, screen))).or_else(|| {
            let pictures = self.by_page.get(step.page.as_deref()?)?;
            let same = pictures.iter().find(|(_, screen)| screen.id() == step.screen);
            same.or_else(|| pictures.iter().find(|(_, screen)| fits(&step.action, screen))).map(|(path, _)| *path)
        })
    }
}

/// Whether a mark for the action would be on the right widget. A state's picture shows only one of its screens.
pub fn fits(action: &Action, screen: &Screen) -> bool {
    action.widget().is_none_or(|widget| {
        screen.front().any(|node| screen.nodes()[node].bounds == widget.bounds && screen.label(node) == widget.text)
    })
}

/// A screenshot's path, unless it leads out of the run's folder.
pub fn picture(path: &Option<String>) -> Option<&str> {
    path.as_deref().filter(|path| files::is_below(path))
}
