//! Command lines for the device's shell. Only this module writes shell syntax.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use anyhow::{Result, ensure};

/// Before Android 7 a request must fit in one packet of 4 KiB, and a longer one ends the adb server.
const LENGTH_LIMIT: usize = 3800;

/// What is printed after each command, so that its output can be told from the next one's and from a cut one. It is
/// random, so that no app can show it.
pub(super) static END: LazyLock<String> = LazyLock::new(|| format!("end{:016x}", RandomState::new().hash_one(())));

/// Commands that run one after the other. Every word is quoted, so the shell interprets none of them.
#[derive(Clone, Debug, Default)]
pub struct Script {
    text: String,
    commands: usize,
    has_nul: bool,
}

impl Script {
    pub fn of<W: AsRef<str>>(words: impl IntoIterator<Item = W>) -> Self {
        Self::default().then(words)
    }

    /// A command whose complaints are dropped, since they would spoil its output.
    pub fn quietly<W: AsRef<str>>(words: impl IntoIterator<Item = W>) -> Self {
        Self::default().add(words, "2>/dev/null")
    }

    pub fn then<W: AsRef<str>>(self, words: impl IntoIterator<Item = W>) -> Self {
        self.add(words, "2>&1")
    }

    fn add<W: AsRef<str>>(mut self, words: impl IntoIterator<Item = W>, errors: &str) -> Self {
        for word in words {
            match shlex::try_quote(word.as_ref()) {
                Ok(quoted) => self.text.extend([&*quoted, " "]),
                Err(_) => self.has_nul = true,
            }
        }
        // Some versions log the command line, in which the quotes keep the mark from standing as it is printed.
        self.text.extend([errors, ";echo ", &END[..1], "''", &END[1..], ";"]);
        self.commands += 1;
        self
    }

    /// Sets a variable for the commands that follow.
    pub fn export(self, name: &str, value: &str) -> Self {
        self.then(["export", &format!("{name}={value}")])
    }

    /// Whether a device can be sent it.
    pub fn fits(&self) -> bool {
        !self.has_nul && self.text.len() <= LENGTH_LIMIT
    }

    pub(super) fn commands(&self) -> usize {
        self.commands
    }

    /// The error leaves out the text, which may be a secret.
    pub(super) fn service(&self) -> Result<String> {
        ensure!(self.fits(), "a command is too long for the device's shell, or holds a zero byte");
        Ok(format!("exec:{}", self.text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_takes_every_word_as_it_is() {
        let words =
            ["$(echo x)", "`echo x`", "a;b&c|d", "it's \"so\"", "*", "~", "", "a\nb", "\\", "#", "{a,b}", "日本"];
        let script = Script::of(["printf", "[%s]"].into_iter().chain(words));
        let output = std::process::Command::new("sh").args(["-c", &script.text]).output().unwrap();
        let expected: String = words.map(|word| format!("[{word}]")).concat();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), format!("{expected}{}\n", *END));
    }

    #[test]
    fn what_cannot_be_sent_is_refused_without_being_shown() {
        for word in ["hunter2\0".to_owned(), "hunter2".repeat(600)] {
            assert!(!Script::of([word]).service().unwrap_err().to_string().contains("hunter2"));
        }
    }
}
