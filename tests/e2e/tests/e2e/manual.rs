//! The commands of the README and the plugin guide, taken from those files.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    authoring::share_target,
    live::Served,
    support::{Ran, Scratch, binary, cargo, checkout},
};

const README: &str = "README.md";
const GUIDE: &str = "docs/plugins.md";

fn read(page: &str) -> String {
    fs::read_to_string(checkout().join(page)).unwrap()
}

/// The lines of a page's `sh` blocks, without their comments.
fn commands(page: &str) -> Vec<String> {
    let text = read(page);
    let blocks = text.split("```sh\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let lines = blocks.flat_map(str::lines).map(|line| line.split('#').next().unwrap().trim().to_owned());
    lines.filter(|line| !line.is_empty()).collect()
}

/// A reader's terminal.
struct Terminal {
    folder: PathBuf,
    variables: Vec<(&'static str, PathBuf)>,
}

impl Terminal {
    fn enter(&mut self, line: &str) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let has = |choices: &[&str]| words.iter().any(|word| choices.contains(word));
        let mut command = match words[..] {
            ["cd", folder] => {
                self.folder.push(folder);
                return share_target(&self.folder);
            }
            ["seedwalk", ..] => Command::new(binary()),
            ["cargo", ..] => cargo(),
            _ => panic!("this test does not know how to run: {line}"),
        };
        command.args(&words[1..]).current_dir(&self.folder).env_remove("CARGO_TARGET_DIR").envs(self.variables.clone());
        // Neither optimising nor minutes of exploring would show more.
        command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        let explores = has(&["explore", "demo"]);
        if explores && !has(&["--steps"]) {
            command.args(["--steps", "150"]);
        }
        let (code, said) = if has(&["--serve"]) {
            let served = Served::start(&mut command);
            served.wait_for_the_runs_end();
            (served.stop(), String::new())
        } else {
            let ran = Ran::of(&mut command);
            (ran.code, ran.stdout + &ran.stderr)
        };
        assert!(code == Some(0) || code == Some(1) && (explores || has(&["replay"])), "{line}: {code:?}\n{said}");
    }
}

fn enter_all(lines: impl IntoIterator<Item = String>) -> Scratch {
    let scratch = Scratch::with_demo();
    fs::rename(scratch.path("demo.apk"), scratch.path("app.apk")).unwrap();
    let mut terminal = Terminal { folder: scratch.path(""), variables: crate::doctor::without_adb() };
    lines.into_iter().for_each(|line| terminal.enter(&line));
    scratch
}

#[test]
fn the_plugin_guide_leads_to_a_confirmed_finding() {
    let scratch = enter_all(commands(GUIDE));
    let summary = scratch.json("acme-checks/seedwalk-out/demo/summary.json");
    let findings = summary["findings"].as_array().unwrap();
    assert!(findings.iter().any(|found| found["detector"] == "forbidden-text" && found["verdict"] == "confirmed"));
}

#[test]
fn the_readmes_seedwalk_commands_work() {
    let scratch = enter_all(commands(README).into_iter().filter(|line| !line.starts_with("cargo ")));
    assert!(scratch.path("seedwalk-out/app/report.html").exists());
}

#[test]
fn the_readmes_cargo_commands_work() {
    let scratch = Scratch::new();
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("install");
    for line in commands(README).iter().filter(|line| line.starts_with("cargo ")) {
        let elsewhere = vec![("CARGO_TARGET_DIR", target.clone()), ("CARGO_INSTALL_ROOT", scratch.path("root"))];
        let out = tempfile::tempdir().unwrap();
        let (line, variables) = match line.split_whitespace().nth(1) {
            // This very test is a part of that command.
            Some("test") => (
                format!("{line} --no-run"),
                Vec::from_iter(env::var_os("CARGO_TARGET_DIR").map(|target| ("CARGO_TARGET_DIR", target.into()))),
            ),
            Some("run") => (format!("{line} --out {}", out.path().display()), elsewhere),
            _ => (line.clone(), elsewhere),
        };
        Terminal { folder: checkout(), variables }.enter(&line);
    }
    Ran::of(Command::new(scratch.path("root/bin/seedwalk")).arg("--version")).exits(0);
}

/// These have placeholders, so they cannot be run.
#[test]
fn the_commands_within_sentences_have_only_flags_that_exist() {
    let text = read(README) + &read(GUIDE);
    let spans: Vec<&str> = text.split('`').filter_map(|span| span.strip_prefix("seedwalk ")).collect();
    assert!(!spans.is_empty());
    for span in spans {
        let depth = if span.starts_with("plugin ") { 2 } else { 1 };
        let command = span.split_whitespace().take(depth).collect::<Vec<_>>().join(" ");
        let help = Scratch::new().run(&format!("{command} --help")).exits(0).stdout;
        for flag in span.split_whitespace().filter(|word| word.starts_with("--")) {
            assert!(help.split([' ', '\n']).any(|word| word == flag), "seedwalk {span}: there is no {flag}");
        }
    }
}
