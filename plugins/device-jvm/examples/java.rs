//! Runs a class of the host in the sandbox, for work on the Java side: `java APP CLASS [ARGUMENT...]`.

use std::io;

use anyhow::{Context, Result};
use seedwalk_apk::Apk;
use seedwalk_device_jvm::runtime::Runtime;
use seedwalk_device_jvm::sandbox::Sandbox;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [app, class, rest @ ..] = &arguments[..] else { anyhow::bail!("usage: java APP CLASS [ARGUMENT...]") };
    let runtime = Runtime::prepare(Sandbox::On)?;
    let app = runtime.install(&Apk::open(app)?, None)?;
    eprintln!("{}: {} methods", app.folder.display(), app.methods.len());
    let mut jvm = runtime.spawn(&app, &class.to_string_lossy(), rest)?;
    let mut input = jvm.stdin.take().context("no input")?;
    std::thread::spawn(move || io::copy(&mut io::stdin(), &mut input));
    io::copy(&mut jvm.stdout.take().context("no output")?, &mut io::stdout())?;
    eprintln!("{}", jvm.end());
    Ok(())
}
