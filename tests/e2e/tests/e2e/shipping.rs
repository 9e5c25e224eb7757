//! The release archive, and the recipes for Kubernetes and GitHub Actions.

use std::{
    env,
    ffi::OsString,
    fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::LazyLock,
    thread,
    time::Duration,
};

use serde_json::Value;

use crate::support::{Ran, Scratch, binary, checkout, succeed};

/// What a Java runtime has, as vendors pack it: no compiler.
const JRE_MODULES: &str = "java.se,jdk.unsupported,jdk.zipfs,jdk.charsets,jdk.localedata,jdk.crypto.ec";

/// The `bin` of a Python environment that has Kubernetes' schemas, and with them a YAML parser.
static PYTHON: LazyLock<PathBuf> = LazyLock::new(|| {
    let bin = Path::new(env!("CARGO_TARGET_TMPDIR")).join("kubernetes-validate/bin");
    if !bin.join("kubernetes-validate").exists() {
        succeed(Command::new("python3").args(["-m", "venv"]).arg(bin.parent().unwrap()));
        succeed(Command::new(bin.join("pip")).args(["install", "--quiet", "kubernetes-validate==1.37.0"]));
    }
    bin
});

fn recipe(name: &str) -> PathBuf {
    checkout().join("docs/ci").join(name)
}

fn yaml(name: &str) -> Value {
    let convert = "import json, sys, yaml; json.dump(yaml.safe_load(open(sys.argv[1])), sys.stdout)";
    let output = succeed(Command::new(PYTHON.join("python")).args(["-c", convert]).arg(recipe(name)));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text"))
}

/// A toy app with one crash, as `app.apk`.
fn workspace() -> Scratch {
    let scratch = Scratch::with_toy("notes");
    scratch.write("app.apk", "notes");
    scratch
}

/// The variables with which a recipe explores the toy briefly.
const BRIEFLY: [(&str, &str); 2] = [("PROFILE", "toy.toml"), ("TIME", "1s")];

/// Checks that `merge` fails on the toy's crash until the baseline lists it.
fn assert_baseline_decides(scratch: &Scratch, baseline: &str, merge: impl Fn() -> Ran) {
    merge().exits(1);
    let merged = scratch.json("merged/summary.json");
    let shards = (1..=4).map(|shard| scratch.json(&format!("shards/{shard}/summary.json"))["steps"].as_u64().unwrap());
    assert_eq!(merged["steps"], shards.sum::<u64>());
    scratch.write(baseline, text(&merged["findings"][0]["id"]));
    fs::remove_dir_all(scratch.path("merged")).unwrap();
    merge().exits(0);
}

fn path_with(folder: &Path) -> OsString {
    env::join_paths([folder.to_owned()].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap()
}

/// The command of a Job's container, with its variables.
fn container(job: &Value, scratch: &Scratch) -> Command {
    let container = &job["spec"]["template"]["spec"]["containers"][0];
    let words = Vec::from_iter(items(&container["command"]).map(text));
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).current_dir(scratch.path("")).env("PATH", path_with(binary().parent().unwrap()));
    command.envs(items(&container["env"]).map(|variable| (text(&variable["name"]), text(&variable["value"]))));
    command.envs(BRIEFLY);
    command
}

#[test]
fn the_jobs_fit_the_schema_of_kubernetes() {
    let validate = |file: &Path| Ran::of(Command::new(PYTHON.join("kubernetes-validate")).arg("--strict").arg(file));
    for name in ["explore-job.yaml", "merge-job.yaml"] {
        validate(&recipe(name)).exits(0).says("passed");
    }
    let scratch = Scratch::new();
    scratch
        .write("wrong.yaml", fs::read_to_string(recipe("explore-job.yaml")).unwrap().replace("parallelism", "paralel"));
    validate(&scratch.path("wrong.yaml")).exits(1);
}

#[test]
fn the_jobs_command_runs_for_each_index_and_the_shards_merge() {
    let (scratch, job) = (workspace(), yaml("explore-job.yaml"));
    let pod = |index: u64| Ran::of(container(&job, &scratch).env("JOB_COMPLETION_INDEX", index.to_string()));
    let completions = job["spec"]["completions"].as_u64().unwrap();
    for index in 0..completions {
        pod(index).exits(0).says("confirmed");
    }
    // One index more is no shard, so SHARDS agrees with `completions`; and a failure is passed on.
    pod(completions).exits(2);
    let steps = scratch.steps("shards/1").len();
    pod(0).exits(0);
    assert_eq!(scratch.steps("shards/1").len(), steps, "a pod that is started again must not explore again");

    let merge = yaml("merge-job.yaml");
    assert_baseline_decides(&scratch, "baseline.txt", || Ran::of(&mut container(&merge, &scratch)));
}

#[test]
fn the_workflows_pass_actionlint() {
    let installed = Path::new(env!("CARGO_TARGET_TMPDIR")).join("actionlint");
    if !installed.join("bin/actionlint").exists() {
        succeed(
            Command::new("micromamba").args(["create", "-qy", "-c", "conda-forge", "actionlint", "-p"]).arg(&installed),
        );
    }
    let workflows = [recipe("github-workflow.yml"), checkout().join(".github/workflows/release.yml")];
    Ran::of(Command::new(installed.join("bin/actionlint")).args(workflows)).exits(0);
}

#[test]
fn the_example_workflows_steps_install_explore_and_merge() {
    let (scratch, workflow) = (workspace(), yaml("github-workflow.yml"));
    let step = |job: &str, name: &str, variables: &[(&str, &str)]| {
        let step = items(&workflow["jobs"][job]["steps"]).find(|step| step["name"] == name).unwrap();
        let mut bash = Command::new("bash");
        bash.args(["-e", "-c", text(&step["run"])]).current_dir(scratch.path(""));
        bash.envs(workflow["env"].as_object().unwrap().iter().map(|(name, value)| (name, text(value))));
        Ran::of(bash.envs(BRIEFLY).envs(variables.iter().copied()))
    };

    let server = tempfile::tempdir().unwrap();
    fs::create_dir(server.path().join("top")).unwrap();
    symlink(binary(), server.path().join("top/seedwalk")).unwrap();
    let packed = succeed(Command::new("sh").args(["-c", "tar -czf a.tgz top && sha256sum a.tgz"]).current_dir(&server));
    let (url, sum) = (format!("file://{}/a.tgz", server.path().display()), String::from_utf8(packed.stdout).unwrap());
    let install = |sum: &str| step("explore", "Install Seedwalk", &[("ARCHIVE_URL", &url), ("ARCHIVE_SHA256", sum)]);
    for wrong in ["", &"0".repeat(64)] {
        install(wrong).exits(1);
        assert!(!scratch.path(".seedwalk/release/seedwalk").exists());
    }
    install(&sum[..64]).exits(0);

    for shard in items(&workflow["jobs"]["explore"]["strategy"]["matrix"]["shard"]) {
        step("explore", "Explore", &[("SHARD", &shard.to_string()), ("SHARDS", "4")]).exits(0);
    }
    let merge = |explored: &str| step("merge", "Merge", &[("EXPLORED", explored)]);
    assert_baseline_decides(&scratch, text(&workflow["env"]["BASELINE"]), || merge("success"));
    fs::remove_dir_all(scratch.path("merged")).unwrap();
    merge("failure").exits(1);
}

/// Builds the archive from the tests' build, and unpacks it into `seedwalk` as the container file does.
fn unpack_archive(scratch: &Scratch) {
    let mut release = Command::new(checkout().join(".ci/release"));
    release.arg("--built").arg(binary().parent().unwrap()).arg("--out").arg(scratch.path("dist"));
    let archive = String::from_utf8(succeed(&mut release).stdout).unwrap().trim_end().to_owned();
    let sum = fs::read_to_string(format!("{archive}.sha256")).unwrap();
    fs::rename(archive, scratch.path("archive.tar.gz")).unwrap();
    let container_file = fs::read_to_string(recipe("Containerfile")).unwrap();
    let unpack = container_file.lines().find_map(|line| line.strip_prefix("RUN ")).unwrap();
    succeed(Command::new("sh").args(["-c", unpack]).env("SHA256", &sum[..64]).current_dir(scratch.path("")));
}

/// The names in the cache of the user whose home is `home`.
fn cached(scratch: &Scratch) -> Vec<String> {
    let caches = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    let entries = fs::read_dir(scratch.path(&format!("home/{caches}/seedwalk/jvm"))).into_iter().flatten();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn the_archive_needs_only_a_java_runtime_also_after_a_kill_and_in_several_first_runs() {
    let scratch = Scratch::new();
    unpack_archive(&scratch);
    succeed(Command::new("jlink").args(["--add-modules", JRE_MODULES, "--output"]).arg(scratch.path("jre")));
    assert!(!scratch.path("jre/bin/javac").exists());
    scratch.write("home/.keep", "");
    // The user's PATH has only Java, `rm`, and a link to the program.
    symlink("/bin/rm", scratch.path("jre/bin/rm")).unwrap();
    symlink(scratch.path("seedwalk/seedwalk"), scratch.path("jre/bin/seedwalk")).unwrap();
    let start = |arguments: &str| {
        let mut command = Command::new(scratch.path("jre/bin/seedwalk"));
        command.args(arguments.split(' ')).current_dir(scratch.path("")).env_clear();
        command.env("HOME", scratch.path("home")).env("PATH", scratch.path("jre/bin")).env("LC_ALL", "C.UTF-8");
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };

    let mut killed = start("demo --out killed");
    while !cached(&scratch).iter().any(|name| name.ends_with(".partial")) {
        assert!(killed.try_wait().unwrap().is_none(), "{:?}", Ran::from(killed.wait_with_output().unwrap()));
        thread::sleep(Duration::from_millis(10));
    }
    thread::sleep(Duration::from_secs(1));
    killed.kill().unwrap();
    killed.wait().unwrap();
    assert!(cached(&scratch).iter().any(|name| name.ends_with(".partial")), "it was killed too late");

    let plugin = "plugin = \"jvm\"\nlibrary = \"seedwalk/plugins/seedwalk_device_jvm\"";
    scratch.write("dynamic.toml", format!("extends = \"seedwalk/profiles/random.toml\"\n[device]\n{plugin}"));
    let runs =
        ["demo --out demo", "demo --steps 10 --out second", "demo --steps 10 --profile dynamic.toml --out third"];
    let [demo, others @ ..] = runs.map(start).map(|run| Ran::from(run.wait_with_output().unwrap()));
    demo.exits(1).says("confirmed 3/3");
    others.into_iter().for_each(|other| drop(other.exits(0).says("10 steps")));

    let mut entries = cached(&scratch);
    entries.retain(|name| !name.ends_with(".lock"));
    entries.sort();
    assert_eq!(Vec::from_iter(entries.iter().map(|name| name.split('-').next().unwrap())), ["app", "host", "platform"]);
}
