//! Typed text that does not survive a rotation or the death of the process.

use std::collections::{BTreeMap, BTreeSet};

use seedwalk_sdk::{
    Action, Alert, Context, Detector, Expect, Flags, Page, PageKind, Plugin, Result, Screen, Situation, SystemEvent,
    Transition, Widget, serde_json,
};
use serde::{Deserialize, Serialize};

use crate::subject;

seedwalk_sdk::options! {
    /// Options of [`LostText`].
    pub struct LostTextOptions {
        /// Whether to check rotation.
        rotate: bool = true,
        /// Whether to check the death of the process in the background.
        process_death: bool = true,
        /// Whether to cause these events, once for each field, after text has been typed into it.
        probe: bool = true,
    }
}

/// The `lost-text` detector.
pub struct LostText {
    events: Vec<SystemEvent>,
    probes: bool,
    memory: Memory,
}

#[derive(Default, Serialize, Deserialize)]
struct Memory {
    /// For each worker, what was typed since it last did anything else. A tap may have saved it, or sent it.
    typed: BTreeMap<u32, Vec<Typed>>,
    /// The keys of the alerts that probes have tried to raise.
    probed: BTreeSet<String>,
}

#[derive(Serialize, Deserialize)]
struct Typed {
    page: Page,
    field: Widget,
    text: String,
}

impl Typed {
    /// What the field shows after typing, if that changed it and the app can be expected to keep it.
    fn after(transition: &Transition<'_>, field: &Widget) -> Option<Self> {
        let node = &transition.after.nodes()[transition.after.find(field)?];
        let earlier = transition.before.find(field).map(|node| &transition.before.nodes()[node].text);
        let counts = !node.is(Flags::PASSWORD) && !node.text.trim().is_empty() && earlier != Some(&node.text);
        let page = transition.after.page().filter(|_| counts)?.clone();
        Some(Self { page, field: field.clone(), text: node.text.to_string() })
    }

    fn key(&self, event: SystemEvent) -> String {
        format!("{} {} {}", Action::System { what: event }.event(), self.page.id, subject::key(&self.field))
    }

    /// How the text is gone. A field that is only out of view, as it often is in landscape, has lost nothing.
    fn loss(&self, screen: &Screen) -> Option<String> {
        let page = screen.page()?;
        let typed = self.text.trim();
        if screen.nodes().iter().any(|node| node.text.contains(typed)) {
            return None;
        }
        if page.id != self.page.id {
            let closed = self.page.kind == PageKind::Dialog && !page.kind.is_transient();
            return closed.then(|| "its dialog closed".to_owned());
        }
        // A field without an id of its own goes by its position, which another may take when the layout changes.
        let node = screen.find(&self.field).filter(|&node| screen.label(node) == self.field.text)?;
        let namesakes = screen.front().filter(|&other| screen.nodes()[other].id == screen.nodes()[node].id).count();
        let may_have_moved = screen.nodes()[screen.front()].iter().any(|node| node.is(Flags::SCROLLABLE));
        let is_certain = !self.field.text.is_empty() || namesakes == 1 || !may_have_moved;
        is_certain.then(|| format!("it shows {:?}", screen.nodes()[node].text))
    }

    fn alert(&self, event: SystemEvent, loss: &str, screen: &Screen) -> Alert {
        let when = if event == SystemEvent::Rotate { "on rotation" } else { "when the process dies" };
        let message =
            format!("Text typed into {} on {} is lost {when}", subject::describe(&self.field), self.page.name);
        Alert {
            details: format!("The field held {:?}. Afterwards {loss}.", self.text),
            widget: screen.find(&self.field).map(|node| screen.widget(node)),
            expect: Some(Expect::Text { text: self.text.trim().to_owned() }),
            ..Alert::new(self.key(event), message)
        }
    }
}

impl Plugin for LostText {
    const NAME: &str = "lost-text";
    const ABOUT: &str = "Typed text that is lost on rotation or process death";
    type Options = LostTextOptions;

    fn new(options: LostTextOptions, _: &Context) -> Result<Self> {
        let events =
            [options.rotate.then_some(SystemEvent::Rotate), options.process_death.then_some(SystemEvent::ProcessDeath)];
        Ok(Self { events: events.into_iter().flatten().collect(), probes: options.probe, memory: Memory::default() })
    }

    fn save(&self) -> Result<serde_json::Value> {
        Ok(serde_json::to_value(&self.memory)?)
    }

    fn load(&mut self, saved: serde_json::Value) -> Result<()> {
        self.memory = serde_json::from_value(saved)?;
        Ok(())
    }
}

impl Detector for LostText {
    fn check(&mut self, transition: &Transition<'_>) -> Result<Vec<Alert>> {
        let (step, mut alerts) = (transition.step, Vec::new());
        let typed = self.memory.typed.entry(step.worker).or_default();
        match &step.action {
            Action::Type { widget, .. } => {
                // Typing into one field may also change another.
                let intact =
                    |earlier: &Typed| transition.after.nodes().iter().any(|node| node.text == earlier.text.as_str());
                typed.retain(|earlier| earlier.field.key() != widget.key() && intact(earlier));
                typed.extend(Typed::after(transition, widget));
            }
            Action::System { what } if self.events.contains(what) && transition.after.page().is_some() => {
                typed.retain(|field| {
                    let loss = field.loss(transition.after).filter(|_| !step.effects.unsettled);
                    alerts.extend(loss.map(|loss| field.alert(*what, &loss, transition.after)));
                    // What is out of view now could be lost by the next event or by this one.
                    transition.after.nodes().iter().any(|node| node.text == field.text.as_str())
                });
            }
            _ => typed.clear(),
        }
        Ok(alerts)
    }

    fn probe(&mut self, situation: &Situation<'_>) -> Result<Vec<Action>> {
        let Memory { typed, probed } = &mut self.memory;
        let Some(field) = typed.get(&situation.worker).and_then(|typed| typed.last()).filter(|_| self.probes) else {
            return Ok(Vec::new());
        };
        let Some(&what) = self.events.iter().find(|&&event| probed.insert(field.key(event))) else {
            return Ok(Vec::new());
        };
        // The second rotation turns the device back.
        Ok(vec![Action::System { what }; if what == SystemEvent::Rotate { 2 } else { 1 }])
    }
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::{
        Event,
        testing::{Walk, screen},
    };

    use super::*;

    const ROTATE: Action = Action::System { what: SystemEvent::Rotate };
    const DEATH: Action = Action::System { what: SystemEvent::ProcessDeath };

    /// Types "Rose" into a field with those flags in a window of that kind.
    fn typed(window: &str, flags: &str) -> (Walk, LostText) {
        let form = |text| screen("app.Main", &format!("Frame {window}\n EditText #name \"{text}\" editable {flags}"));
        let (mut walk, mut detector) =
            (Walk::new(form("")), LostText::new(Default::default(), &Context::default()).unwrap());
        detector.check(&walk.step(walk.action(Event::Type, "name"), form("Rose"))).unwrap();
        (walk, detector)
    }

    fn keys((walk, detector): &mut (Walk, LostText), action: Action, outline: &str) -> Vec<String> {
        let alerts = detector.check(&walk.step(action, screen("app.Main", outline))).unwrap();
        alerts.into_iter().map(|alert| alert.key).collect()
    }

    const EMPTY: &str = "Frame\n EditText #name editable";
    const KEPT: &str = "Frame\n EditText #name \"Rose\" editable";

    #[test]
    fn an_emptied_field_and_a_closed_dialog_are_losses() {
        let mut run = typed("", "");
        assert!(keys(&mut run, ROTATE, KEPT).is_empty());
        assert_eq!(keys(&mut run, DEATH, EMPTY), ["process-death activity:app.Main name"]);
        assert!(keys(&mut run, ROTATE, EMPTY).is_empty());
        assert_eq!(keys(&mut typed("@dialog=Main.ask:1", ""), ROTATE, "Frame"), ["rotate dialog:Main.ask:1 name"]);
    }

    #[test]
    fn passwords_hidden_fields_and_text_from_before_another_action_are_not() {
        assert!(keys(&mut typed("", "password"), ROTATE, EMPTY).is_empty());
        assert!(keys(&mut typed("", ""), ROTATE, "Frame scroll-down").is_empty());
        let mut run = typed("", "");
        keys(&mut run, Action::Reinstall, KEPT);
        assert!(keys(&mut run, ROTATE, EMPTY).is_empty());
    }

    #[test]
    fn each_field_is_probed_once_with_each_event_also_after_loading() {
        let (walk, mut detector) = typed("", "");
        for expected in [vec![ROTATE, ROTATE], vec![DEATH], vec![]] {
            assert_eq!(detector.probe(&walk.situation()).unwrap(), expected);
            let saved = detector.save().unwrap();
            detector = LostText::new(Default::default(), &Context::default()).unwrap();
            detector.load(saved).unwrap();
        }
    }
}
