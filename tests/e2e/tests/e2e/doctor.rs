//! `doctor`, completions and help.

use std::{fs, net::TcpListener, os::unix::fs::PermissionsExt, path::PathBuf, process::Command};

use crate::support::{Ran, Scratch, succeed};

/// Variables that keep `doctor` from any real adb server, by naming a port that is free.
pub fn without_adb() -> Vec<(&'static str, PathBuf)> {
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    vec![("ADB_SERVER_SOCKET", format!("tcp:{port}").into())]
}

/// Runs it with a cache of its own, and with nothing but `bin` on the path if `bare`.
fn doctor(scratch: &Scratch, cache: &str, bare: bool) -> Ran {
    let mut command = scratch.command("doctor");
    command.envs(without_adb()).env("SEEDWALK_CACHE", scratch.path(cache));
    if bare {
        command.env("PATH", scratch.path("bin")).env_remove("JAVA_HOME");
        command.env_remove("ANDROID_HOME").env_remove("ANDROID_SDK_ROOT");
    }
    Ran::of(&mut command)
}

#[track_caller]
fn assert_row(ran: &Ran, name: &str, verdict: &str, text: &str) {
    let row = ran.stdout.lines().find(|line| line.starts_with(name)).unwrap();
    assert!(row.split_whitespace().nth(1) == Some(verdict) && row.contains(text), "{row}");
}

#[test]
fn a_machine_that_runs_the_tests_is_ready() {
    let ran = doctor(&Scratch::new(), "cache", false).exits(0).says("is ready");
    ["Java", "Maven", "Sandbox"].iter().for_each(|name| assert_row(&ran, name, "ok", ""));
    assert_row(&ran, "Cache", "ok", "the first run fetches");
}

#[test]
fn each_fault_comes_with_its_remedy() {
    let scratch = Scratch::new();
    scratch.write("a-file", "");
    let ran = doctor(&scratch, "a-file", true).exits(2).says("cannot run yet");
    assert_row(&ran, "Java", "FAILED", "install a JDK");
    assert_row(&ran, "Maven", "FAILED", "put mvn on PATH");
    assert_row(&ran, "Cache", "FAILED", "set SEEDWALK_CACHE");
    assert_row(&ran, "adb", "optional", "install");

    for (release, problem) in [(11, "is too old"), (21, "has no javac")] {
        let settings =
            format!("java.home = /\njava.runtime.version = {release}\njava.specification.version = {release}");
        let home = scratch.path("").display().to_string();
        scratch.write("bin/java", format!("#!/bin/sh\necho '{}' >&2", settings.replace('/', &home)));
        fs::set_permissions(scratch.path("bin/java"), fs::Permissions::from_mode(0o755)).unwrap();
        assert_row(&doctor(&scratch, "cache", true).exits(2), "Java", "FAILED", problem);
    }
}

#[test]
fn bash_completes_commands_flags_and_kinds() {
    let scratch = Scratch::new();
    scratch.write("seedwalk.bash", scratch.run("completions bash").exits(0).stdout);
    for (typed, completed) in [("doc", "doctor"), ("report --ser", "--serve"), ("plugin new det", "detector")] {
        let script = format!(
            "source seedwalk.bash; COMP_WORDS=(seedwalk {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _seedwalk seedwalk ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}; echo ${{COMPREPLY[*]}}"
        );
        let ran = Ran::from(succeed(Command::new("bash").args(["-c", &script]).current_dir(scratch.path(""))));
        assert_eq!(ran.stdout.trim(), completed);
    }
    for shell in ["zsh", "fish"] {
        scratch.run(&format!("completions {shell}")).exits(0).says("doctor");
    }
}

#[test]
fn each_commands_help_has_examples() {
    let scratch = Scratch::new();
    let help = scratch.run("--help").exits(0).stdout;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|line| line.split_whitespace().next());
    let commands = listed.filter(|command| *command != "help").chain(["plugin list", "plugin new", "plugin check"]);
    let lacks_examples = |command: &&str| {
        let help = scratch.run(&format!("{command} --help")).exits(0).stdout;
        !help.split_once("Examples:").is_some_and(|(_, examples)| examples.contains(&format!("seedwalk {command}")))
    };
    assert_eq!(commands.filter(lacks_examples).collect::<Vec<_>>(), [""; 0]);
}
