//! A detector that reports text which must never be on screen.

use seedwalk_sdk::{Alert, Attachment, Context, Detector, Library, Plugin, Result, Transition};

seedwalk_sdk::options! {
    pub struct Options {
        /// The text that must never show.
        text: String = "password".to_owned(),
    }
}

struct ForbiddenText(Options);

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
        let mut alert = Alert::new(&self.0.text, format!("{} shows {:?}", page.name, self.0.text));
        alert.attachments.push(Attachment { name: "text.txt".to_owned(), bytes: node.text.as_bytes().to_vec() });
        Ok(vec![alert])
    }
}

seedwalk_sdk::export!(Library::new().detector::<ForbiddenText>());
