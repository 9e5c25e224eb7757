//! An app that logs in to a server, on the built-in device. Each server is the test's own, on loopback.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::TcpListener,
    process::{Command, Stdio},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use rustls::{
    ServerConfig, ServerConnection, StreamOwned,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};

use crate::{
    steering::assert_nowhere,
    support::{Ran, Scratch, checkout, succeed},
};

const PASSWORD: &str = "c0rrect hörse&battery";
const SENT_PASSWORD: &str = "password=c0rrect+h%C3%B6rse%26battery";
const TOKEN: &str = "zq81mw47xk02pv93";
const COOKIE: &str = "hd55gb20rn68ty14";

struct Server {
    port: u16,
    /// Each request's method and path.
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    fn start(tls: Option<Arc<ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { port: listener.local_addr().unwrap().port(), requests: Arc::default() };
        let requests = server.requests.clone();
        thread::spawn(move || {
            for tcp in listener.incoming().flatten() {
                let (requests, tls) = (requests.clone(), tls.clone());
                thread::spawn(move || match tls {
                    Some(tls) => serve(StreamOwned::new(ServerConnection::new(tls).unwrap(), tcp), &requests),
                    None => serve(tcp, &requests),
                });
            }
        });
        server
    }

    fn got(&self, request: &str) -> usize {
        self.requests.lock().unwrap().iter().filter(|line| line.starts_with(request)).count()
    }
}

fn serve(stream: impl Read + Write, requests: &Mutex<Vec<String>>) -> io::Result<()> {
    let mut stream = BufReader::new(stream);
    loop {
        let head: Vec<String> =
            stream.by_ref().lines().map_while(|line| line.ok().filter(|line| !line.is_empty())).collect();
        let Some(request) = head.first() else { return Ok(()) };
        let length = head.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
        let mut form = String::new();
        stream.by_ref().take(length.unwrap_or(0)).read_to_string(&mut form)?;
        let login = {
            let mut requests = requests.lock().unwrap();
            requests.push(request.clone());
            requests.len()
        };
        let (status, body) = match request.split(' ').nth(1) {
            Some("/session") if form.ends_with(SENT_PASSWORD) => {
                (format!("200 OK\r\nSet-Cookie: sid={COOKIE}{login}"), format!("{{\"token\": \"{TOKEN}{login}\"}}"))
            }
            Some(_) if head.iter().any(|line| line.contains(TOKEN)) => {
                ("200 OK".into(), "Hello from the server".into())
            }
            _ => ("401 Unauthorized".into(), String::new()),
        };
        let answer = format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream.get_mut().write_all(answer.as_bytes())?;
        stream.get_mut().flush()?;
    }
}

/// The profile and the flow are the first two examples of the manual.
fn scratch(server: &Server) -> Scratch {
    let manual = std::fs::read_to_string(checkout().join("docs/steering.md")).unwrap();
    let example =
        |language: &str| manual.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap();
    let scratch = Scratch::new();
    std::fs::copy(seedwalk_fixtures::apk("login"), scratch.path("app.apk")).unwrap();
    scratch.write("login.yaml", example("yaml"));
    let profile = example("toml").replace("api.example.com", "api.login.test");
    scratch.write("login.toml", profile.replace(":8080", &format!(":{}", server.port)));
    scratch
}

fn seedwalk(scratch: &Scratch, arguments: &str) -> Command {
    let mut command = scratch.command(arguments);
    command.env("PASSWORD", PASSWORD);
    command
}

const EXPLORE: &str = "explore app.apk --profile login.toml --steps 10000 --set output.maestro.enabled=true --out";

#[test]
fn ten_thousand_steps_get_behind_the_login_spare_the_account_and_leave_no_secret() {
    let server = Server::start(None);
    let scratch = scratch(&server);
    let ran = Ran::of(&mut seedwalk(&scratch, &format!("{EXPLORE} run"))).exits(1);
    let ran = ran.says("10000 steps").says("confirmed 3/3").says("cannot export").says("ads.login.test");
    assert!(server.got("POST /session") > 10 && server.got("GET /greeting") > 10);
    assert_eq!(server.got("DELETE"), 0);
    scratch.write("run/printed", ran.stdout + &ran.stderr);
    assert_nowhere(&scratch.path("run"), &["c0rrect", "battery", TOKEN, COOKIE]);

    let graph = scratch.json("run/graph.json");
    let account = graph["pages"].as_array().unwrap().iter().find(|page| page["name"] == "AccountActivity").unwrap();
    let picture = image::open(scratch.path("run").join(account["screenshot"].as_str().unwrap())).unwrap().into_luma8();
    let is_painted = |row: u32| (0..picture.width()).all(|x| picture.get_pixel(x, row)[0].abs_diff(64) < 12);
    assert!((0..40).all(is_painted) && !is_painted(200), "the lines with the secrets are readable");

    let replay =
        format!("replay run --finding {}", scratch.json("run/summary.json")["findings"][0]["id"].as_str().unwrap());
    scratch.run("report run").says("ads.login.test");
    let logins = server.got("POST");
    Ran::of(&mut seedwalk(&scratch, &replay)).fails(2, &["the secret PASSWORD", "device.mocks", "pass --profile"]);
    assert_eq!(server.got("POST"), logins);
    Ran::of(&mut seedwalk(&scratch, &format!("{replay} --profile login.toml"))).exits(1).says("Still happens");
}

#[test]
fn the_same_run_without_the_block_deletes_the_account() {
    let server = Server::start(None);
    let scratch = scratch(&server);
    scratch.write("login.toml", scratch.read("login.toml").replace("[[block]]\ntext = \"Delete account\"", ""));
    let mut run = seedwalk(&scratch, &format!("{EXPLORE} run")).stdout(Stdio::null()).spawn().unwrap();
    while server.got("DELETE /account") == 0 && run.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(20));
    }
    run.kill().and(run.wait()).unwrap();
    assert!(server.got("DELETE /account") > 0);
}

#[test]
fn a_granted_host_is_reached_over_tls_if_its_certificate_is_trusted() {
    let keys = Scratch::new();
    let request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost \
        -addext basicConstraints=critical,CA:FALSE -keyout key.pem -out certificate.pem";
    succeed(Command::new("openssl").args(request.split_whitespace()).current_dir(keys.path("")));
    let certificate = CertificateDer::from_pem_file(keys.path("certificate.pem")).unwrap();
    let key = PrivateKeyDer::from_pem_file(keys.path("key.pem")).unwrap();
    #[allow(deprecated, reason = "the device has only this provider")]
    let tls = ServerConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let tls = tls
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![certificate], key)
        .unwrap();
    let server = Server::start(Some(Arc::new(tls)));

    let (scratch, host) = (scratch(&server), format!("localhost:{}", server.port));
    scratch.write("team/données/the server.txt", format!("https://{host}"));
    let profile = "extends = \"../login.toml\"\nlinks = [\"login://offer\"]\n[require]\npages = [\"OfferActivity\"]
        [device.files]\n\"Download/server.txt\" = \"données/the server.txt\"";
    scratch.write("team/tls.toml", profile);
    let run = "explore app.apk --profile team/tls.toml --steps 8";
    let granted = format!("{run} --set device.hosts=[\"{host}\"]");

    Ran::of(&mut seedwalk(&scratch, run)).says(&format!("Refused hosts: {host}")).fails(3, &["login.yaml"]);
    let untrusted = Ran::of(&mut seedwalk(&scratch, &granted)).exits(3);
    assert!(untrusted.stderr.contains("no TLS with localhost") && server.got("") == 0, "{untrusted:?}");
    Ran::of(seedwalk(&scratch, &granted).env("SSL_CERT_FILE", keys.path("certificate.pem"))).exits(0);
    assert!(server.got("POST /session") == 1 && server.got("GET /greeting") > 0);
}
