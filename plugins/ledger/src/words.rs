//! The words in a widget's id and label, which hint at what it is for.

/// The words of some texts, in lower case. `saveButton`, `save_button` and `Save button` give the same ones.
pub struct Words(Vec<String>);

impl Words {
    /// Splits each of `texts` at whatever is no letter, and where a capital follows a small letter.
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut words: Vec<String> = Vec::new();
        for text in texts {
            let mut previous = ' ';
            for letter in text.chars() {
                if letter.is_alphabetic() {
                    let continues = previous.is_alphabetic() && !(previous.is_lowercase() && letter.is_uppercase());
                    match words.last_mut().filter(|_| continues) {
                        Some(word) => word.extend(letter.to_lowercase()),
                        None => words.push(letter.to_lowercase().collect()),
                    }
                }
                previous = letter;
            }
        }
        Self(words)
    }

    /// Whether any of the words in `vocabulary`, which spaces separate, is among these.
    pub fn any_of(&self, vocabulary: &str) -> bool {
        vocabulary.split(' ').any(|wanted| self.0.iter().any(|word| word == wanted))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_and_labels_split_into_whole_words() {
        let words = Words::of(["btnSave_all2", "Größe: OK"]);
        assert_eq!(words.0, ["btn", "save", "all", "größe", "ok"]);
        assert!(words.any_of("cancel ok"));
        assert!(!words.any_of("sav"));
    }
}
