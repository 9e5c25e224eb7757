//! A detector that reports text which must never be on screen.

use seedwalk_sdk::{Alert, Attachment, Context, Detector, Plugin, Result, Transition};

seedwalk_sdk::options! {
    pub struct Options {
        /// The text that must never show.
        text: String = "TODO".to_owned(),
    }
}

pub struct ForbiddenText(Options);

impl Plugin for ForbiddenText {
    const NAME: &str = "forbidden-text";
    const ABOUT: &str = "Finds text that must never be on screen";
    type Options = Options;

    fn new(options: Options, _: &Context) -> Result<Self> {
        Ok(Self(options))
    }
}

impl Detector for ForbiddenText {
    fn check(&mut self, transition: &Transition<'_>) -> Result<Vec<Alert>> {
        let screen = transition.after;
        let found = screen.nodes().iter().find(|node| node.text.contains(&self.0.text));
        let (Some(page), Some(node)) = (screen.page(), found) else { return Ok(Vec::new()) };
        // Alerts with one key are one finding, so the key leaves out whatever varies.
        let mut alert = Alert::new(&self.0.text, format!("{} shows {:?}", page.name, self.0.text));
        alert.attachments.push(Attachment { name: "text.txt".to_owned(), bytes: node.text.as_bytes().to_vec() });
        Ok(vec![alert])
    }
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::{
        Event,
        testing::{Walk, screen},
    };

    use super::*;

    #[test]
    fn only_the_screen_with_the_text_raises_an_alert() -> Result<()> {
        let mut detector = ForbiddenText::new(Options::default(), &Context::default())?;
        let mut walk = Walk::new(screen("app.Main", r#"Button "Help" clickable"#));
        assert!(detector.check(&walk.transition())?.is_empty());

        let tap = walk.action(Event::Click, "Help");
        let alerts = detector.check(&walk.step(tap, screen("app.Help", r#"TextView "TODO: write this""#)))?;
        assert_eq!(alerts[0].message, r#"Help shows "TODO""#);
        Ok(())
    }
}
