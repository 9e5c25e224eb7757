//! Openatx's server: JSON-RPC over HTTP.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::net::UnixStream;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use seedwalk_sdk::{Node, Point};
use serde_json::{Value, json};

use crate::{Phone, Shared};

pub fn serve(mut socket: &UnixStream, phone: &Shared) -> io::Result<()> {
    let mut reader = BufReader::new(socket);
    loop {
        let head: Vec<String> = reader.by_ref().lines().map_while(Result::ok).take_while(|l| !l.is_empty()).collect();
        let Some(length) = head.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok()) else {
            return Ok(());
        };
        let mut body = vec![0; length];
        reader.read_exact(&mut body)?;
        if !head.iter().any(|line| line.ends_with("charset=UTF-8")) {
            body.retain(u8::is_ascii);
        }
        let answer = match head[0].as_str() {
            "GET /ping HTTP/1.1" => "pong".to_owned(),
            _ => respond(&serde_json::from_slice(&body)?, &mut phone.lock()).to_string(),
        };
        let head = format!("HTTP/1.1 200 OK \r\nConnection: keep-alive\r\nContent-Length: {}\r\n\r\n", answer.len());
        socket.write_all((head + &answer).as_bytes())?;
    }
}

fn respond(request: &Value, phone: &mut Phone) -> Value {
    let method = request["method"].as_str().unwrap_or_default();
    phone.requests.push(format!("rpc:{method}"));
    match call(method, request["params"].as_array().map_or(&[], Vec::as_slice), phone) {
        Ok(result) => json!({ "jsonrpc": "2.0", "id": request["id"], "result": result }),
        Err(thrown) => json!({ "jsonrpc": "2.0", "id": request["id"], "error": { "code": -32001, "message": thrown } }),
    }
}

fn call(method: &str, parameters: &[Value], phone: &mut Phone) -> Result<Value, &'static str> {
    let number = |value: &Value| value.as_i64().unwrap_or_default() as i32;
    let point = |x, y| Point { x: number(x), y: number(y) };
    match (method, parameters) {
        ("dumpWindowHierarchy", [Value::Bool(false), _, Value::Bool(true)]) => return Ok(phone.dump(true).into()),
        ("takeScreenshot", [_, quality]) => return Ok(jpeg(phone, number(quality) as u8)),
        ("click", [x, y, millis]) => phone.touch(point(x, y), point(x, y), number(millis) as u32),
        ("swipe", [x, y, to_x, to_y, steps]) => phone.touch(point(x, y), point(to_x, to_y), number(steps) as u32 * 5),
        ("pressKeyCode", [code]) => phone.press(&[number(code) as u32]),
        ("setText", [selector, Value::String(text)]) => {
            let mask = number(&selector["mask"]);
            let fits = |bit: i32, field: &str, value: &str| mask & bit == 0 || selector[field] == value;
            let matches = |node: &Node| fits(0x10, "className", &node.class) && fits(0x20_0000, "resourceId", &node.id);
            if !phone.set_text(matches, number(&selector["instance"]) as usize, text) {
                return Err("androidx.test.uiautomator.UiObjectNotFoundException");
            }
        }
        _ => {
            phone.mistakes.push(format!("no method {method} takes {} parameters", parameters.len()));
            return Err("method not found");
        }
    }
    Ok(true.into())
}

/// In Base64, with line breaks.
fn jpeg(phone: &mut Phone, quality: u8) -> Value {
    let (width, height, rgba) = phone.picture();
    let rgb: Vec<u8> = rgba.as_chunks::<4>().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    let mut jpeg = Vec::new();
    let encoded =
        JpegEncoder::new_with_quality(&mut jpeg, quality).encode(&rgb, width, height, image::ExtendedColorType::Rgb8);
    encoded.map_or(Value::Null, |()| {
        jpeg.chunks(57).map(|line| BASE64_STANDARD.encode(line) + "\n").collect::<String>().into()
    })
}
