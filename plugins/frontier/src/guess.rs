//! Texts that the app has hinted at, in its comparisons and its error messages.

use std::collections::VecDeque;

use rand::Rng;
use seedwalk_inputs::Kind;
use seedwalk_ledger::Words;
use seedwalk_sdk::stable_hash;
use serde::{Deserialize, Serialize};

use crate::atlas::MoveId;

/// How many guesses a move gets in all. A search field is compared with everything that the app stores.
const LIMIT: usize = 48;

/// A number in a message that is larger than this is no length.
const LONGEST: usize = 64;

/// Words that make a limit of a number beside them.
const LIMITS: &str = "between least most than max maximum min minimum exceed range to digits characters chars letters";

/// Texts for some of a form's fields.
pub type Texts = Vec<(MoveId, String)>;

/// What is known of the texts that a move wants.
#[derive(Default, Serialize, Deserialize)]
pub struct Guesses {
    pending: VecDeque<Texts>,
    made: Vec<u64>,
    /// The texts with which it was accepted, or has got furthest, if it needed any.
    pub recipe: Texts,
    /// How often it has been refused since it was last accepted.
    pub refusals: u32,
    pub was_accepted: bool,
    /// A hash of what the app said at the last refusal.
    complaint: u64,
    /// For a field, the last text that went into it.
    pub entry: Option<String>,
}

impl Guesses {
    pub fn is_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Adds a guess that puts `text` into `field`, and keeps the rest of `base`, which got the app this far.
    pub fn add(&mut self, base: &Texts, field: MoveId, text: String) {
        let hash = stable_hash((field, &text));
        if self.made.len() == LIMIT || self.made.contains(&hash) {
            return;
        }
        self.made.push(hash);
        let mut texts: Texts = base.iter().filter(|(other, _)| *other != field).cloned().collect();
        // A guess that builds on another is further along.
        let place = if texts.is_empty() { self.pending.len() } else { 0 };
        texts.push((field, text));
        self.pending.insert(place, texts);
    }

    pub fn note_acceptance(&mut self, texts: Texts) {
        if !self.was_accepted {
            self.recipe = texts;
        }
        (self.refusals, self.was_accepted) = (0, true);
    }

    /// Returns whether the `guess`, if it was one, has got the app on to another complaint.
    pub fn note_refusal(&mut self, message: &str, guess: Option<&Texts>) -> bool {
        let complaint = stable_hash(message);
        let has_changed = !message.is_empty() && std::mem::replace(&mut self.complaint, complaint) != complaint;
        match guess {
            Some(texts) if has_changed && !self.was_accepted => {
                (self.recipe, self.refusals) = (texts.clone(), 0);
                return true;
            }
            Some(_) => {}
            None => self.refusals += 1,
        }
        if !self.was_accepted && self.refusals > 2 {
            self.recipe.clear();
        }
        false
    }

    pub fn take(&mut self) -> Texts {
        self.pending.pop_front().unwrap_or_default()
    }
}

/// The values that a message such as "Use at least 8 characters" or "Type "DELETE"" suggests.
pub fn suggested_by(message: &str, rng: &mut impl Rng) -> Vec<String> {
    let quoted = message.split(['"', '“', '”']).skip(1).step_by(2).map(str::to_owned);
    let mut values: Vec<String> = quoted.collect();
    let lower = message.to_lowercase();
    let (counts_digits, counts_letters) = (lower.contains("digit"), lower.contains("char") || lower.contains("letter"));
    let words: Vec<&str> =
        lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let is_limit = |index: usize| {
        let near = &words[index.saturating_sub(3)..words.len().min(index + 2)];
        Words::of(near.iter().copied()).any_of(LIMITS)
    };
    let limits = (0..words.len()).filter(|&index| is_limit(index)).filter_map(|index| words[index].parse::<u32>().ok());
    for number in limits.take(2) {
        if counts_digits || counts_letters {
            let alphabet = if counts_digits { "2468013579" } else { "Walk2468seed" };
            values.push(alphabet.chars().cycle().take((number as usize).min(LONGEST)).collect());
        } else {
            values.extend([0, 1, -1].map(|offset| (i64::from(number) + offset).to_string()));
        }
    }
    values.extend(Kind::named_in(message).filter(|kind| kind.has_format()).map(|kind| kind.valid(rng)));
    values
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::Context;

    use super::*;

    #[test]
    fn messages_suggest_limits_lengths_and_quotations() {
        let suggested = |message| suggested_by(message, &mut Context::default().rng("guess"));
        assert_eq!(suggested("Must be between 100 and 200"), ["100", "101", "99", "200", "201", "199"]);
        assert_eq!(suggested("Enter 6 digits"), ["246801"]);
        assert_eq!(suggested("Type \"DELETE\" to go on"), ["DELETE"]);
        assert_eq!(suggested("That is no email address"), ["tester@example.com"]);
        assert!(suggested("(1) The title must be given").is_empty());
    }

    #[test]
    fn a_guess_keeps_what_got_the_app_this_far_and_is_made_once() {
        let (mut guesses, user, password) = (Guesses::default(), MoveId(0), MoveId(1));
        guesses.add(&Vec::new(), user, "root".to_owned());
        guesses.add(&vec![(user, "admin".to_owned())], password, "sesame".to_owned());
        guesses.add(&Vec::new(), user, "root".to_owned());
        assert_eq!(guesses.take(), [(user, "admin".to_owned()), (password, "sesame".to_owned())]);
        assert_eq!(guesses.take(), [(user, "root".to_owned())]);
        assert!(!guesses.is_pending());
    }
}
