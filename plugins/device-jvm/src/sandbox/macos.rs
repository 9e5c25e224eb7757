//! The sandbox on macOS: a Seatbelt profile that denies whatever it does not list.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use super::Access;

pub const SANDBOX_EXEC: &str = "/usr/bin/sandbox-exec";

const BASE: &str = r#"(version 1)
(deny default)
(allow signal process-info* (target self))
(allow sysctl-read)
(deny sysctl-read (sysctl-name-prefix "kern.proc"))
(allow file-read-metadata)
(allow file-read* (literal "/") (literal "/dev/null") (literal "/dev/random") (literal "/dev/urandom"))
(allow file-read* file-map-executable
  (subpath "/usr/lib") (subpath "/usr/share") (subpath "/System/Library") (subpath "/System/Cryptexes")
  (subpath "/System/Volumes/Preboot/Cryptexes") (subpath "/private/var/db/dyld") (subpath "/private/var/db/timezone"))
(allow file-write-data (literal "/dev/null"))
"#;

/// Paths travel as parameters, so that no name can change the profile's meaning.
pub fn command(program: &Path, access: &Access) -> Command {
    let mut command = Command::new(SANDBOX_EXEC);
    let mut profile = BASE.to_owned();
    let readable = access.read.iter().map(|path| (path, "file-read* file-map-executable process-exec"));
    let writable = access.write.iter().map(|path| (path, "file-read* file-write*"));
    for (number, (path, rights)) in readable.chain(writable).enumerate() {
        let mut parameter = OsString::from(format!("PATH{number}="));
        parameter.push(path);
        command.arg("-D").arg(parameter);
        profile.push_str(&format!("(allow {rights} (subpath (param \"PATH{number}\")))\n"));
    }
    profile.push_str("(deny file-write-create (vnode-type SYMLINK))\n");
    command.arg("-p").arg(profile).arg(program);
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_never_becomes_part_of_the_profile() {
        let odd = "/tmp/\")) (allow default) ;";
        let access = Access { read: vec!["/jdk".into()], write: vec![odd.into()] };
        let command = command(Path::new("/jdk/bin/java"), &access);
        let arguments: Vec<_> = command.get_args().map(|argument| argument.to_str().unwrap()).collect();
        let [.., "-p", profile, "/jdk/bin/java"] = arguments[..] else { panic!("{arguments:?}") };
        assert_eq!(arguments[..4], ["-D", "PATH0=/jdk", "-D", &format!("PATH1={odd}")]);
        assert!(!profile.contains("allow default"));
        assert!(profile.contains("(allow file-read* file-write* (subpath (param \"PATH1\")))"));
    }
}
