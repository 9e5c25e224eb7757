//! A real adb server that knows only the stand-ins that it is given.

use std::env;
use std::net::TcpListener;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::StandIn;

/// A free loopback port and a home folder for a server. Dropping it ends the server there, whoever started that.
pub struct AdbServer {
    port: u16,
    home: TempDir,
}

impl AdbServer {
    /// No server runs yet.
    pub fn reserve() -> Self {
        let free = TcpListener::bind("127.0.0.1:0").and_then(|listener| listener.local_addr());
        Self { port: free.expect("a loopback port is free").port(), home: tempfile::tempdir().expect("a folder") }
    }

    pub fn with(phones: &[&StandIn]) -> Self {
        let server = Self::reserve();
        assert!(server.adb(&["start-server"]), "the adb server did not start");
        phones.iter().for_each(|phone| server.attach(phone));
        server
    }

    pub fn attach(&self, phone: &StandIn) {
        self.adb(&["connect", &phone.serial]);
    }

    pub fn address(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    /// Leads a program to this server, and keeps one that it starts from every other device and from the user's keys.
    pub fn aim(&self, command: &mut Command) {
        for name in ["ADB_SERVER_SOCKET", "ANDROID_ADB_SERVER_ADDRESS", "ANDROID_SERIAL"] {
            command.env_remove(name);
        }
        command.envs(["ADB_EMU", "ADB_MDNS", "ADB_USB"].map(|name| (name, "0")));
        command.env("ANDROID_ADB_SERVER_PORT", self.port.to_string());
        command.env("ANDROID_ADB_LOG_PATH", self.home.path().join("adb.log")).env("HOME", self.home.path());
        // Seedwalk's own cache stays where it is.
        let caches = env::var_os("XDG_CACHE_HOME").or(env::home_dir().map(|home| home.join(".cache").into()));
        command.envs(caches.map(|caches| ("XDG_CACHE_HOME", caches)));
    }

    pub fn stop(&self) {
        self.adb(&["kill-server"]);
    }

    fn adb(&self, arguments: &[&str]) -> bool {
        let mut command = Command::new("adb");
        self.aim(command.args(arguments).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()));
        command.status().expect("these tests need adb; install Debian's package").success()
    }
}

impl Drop for AdbServer {
    fn drop(&mut self) {
        self.stop();
    }
}
