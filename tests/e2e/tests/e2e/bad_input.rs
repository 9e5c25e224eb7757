//! Files that are no app, and machines that lack a tool.

use std::{env, fs, io::Write, os::unix::fs::symlink};

use crate::support::{Ran, Scratch};

#[test]
fn a_file_that_is_no_app_gets_one_line_and_leaves_nothing() {
    let scratch = Scratch::with_demo();
    let apk = fs::read(scratch.path("demo.apk")).unwrap();
    scratch.write("empty.apk", "");
    scratch.write("cut.apk", &apk[..apk.len() / 2]);
    scratch.write("page.apk", "<html>Not found</html>");
    let mut archive = zip::ZipWriter::new(fs::File::create(scratch.path("photos.apk")).unwrap());
    archive.start_file("cat.txt", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(b"meow").unwrap();
    archive.finish().unwrap();

    let mut messages = Vec::new();
    for name in ["missing.apk", "empty.apk", "cut.apk", "page.apk", "photos.apk"] {
        for command in ["explore", "explore --profile random", "analyze"] {
            let ran = scratch.run(&format!("{command} {name} --out run")).fails(2, &[name]);
            assert!(ran.stderr.lines().count() == 1 && !scratch.path("run").exists(), "{ran:?}");
            messages.push(ran.stderr.replace(name, ""));
        }
    }
    messages.dedup();
    assert_eq!(messages.len(), 5, "each cause has its own message: {messages:?}");
}

#[test]
fn a_missing_jdk_or_maven_gets_one_line() {
    let scratch = Scratch::new();
    let tools = scratch.path("bin");
    fs::create_dir(&tools).unwrap();
    let demo = || {
        let mut command = scratch.command("demo --out run");
        Ran::of(command.env_clear().env("PATH", &tools).env("SEEDWALK_CACHE", scratch.path("cache")))
    };
    assert_eq!(demo().fails(2, &["JDK", "install"]).stderr.lines().count(), 1);

    for tool in ["java", "javac"] {
        let found =
            env::split_paths(&env::var_os("PATH").unwrap()).map(|folder| folder.join(tool)).find(|path| path.exists());
        symlink(found.unwrap(), tools.join(tool)).unwrap();
    }
    assert_eq!(demo().fails(2, &["Maven", "install"]).stderr.lines().count(), 1);
    assert!(!scratch.path("run").exists());
}
