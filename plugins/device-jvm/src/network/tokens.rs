//! Telling tokens and cookies from the rest of what a server sends.

use std::sync::LazyLock;

use regex::bytes::Regex;

/// A shorter value is a setting, such as a language, and masking it would blot out ordinary text.
const SHORTEST: usize = 8;
const SHORTEST_UNNAMED: usize = 20;
const LONGEST: usize = 16 << 10;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are constants")
}

static SECRET_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i-u)token|secret|session|passw|jwt|bearer|cookie|credential|signature|ticket|authoriz|authentic",
        r"|auth([^o]|$)|(api|access|private).?key|^(access|refresh|key|sid|sig|code)$"
    ))
});

/// A name and its value in JSON, a form, a URL or XML.
static PAIR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?-u)([\w.-]+)\\?["']?\s*[:=>]\s*\\?["']?(?:[Bb]earer )?((?:[^\s"'&<>,;?:{}\[\]\\]|\\/|\\u00..)+:?)"#)
});

/// A JSON string under a name, which may hold any character.
static STRING: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?-u)"([\w.-]+)"\s*:\s*("(?:[^"\\]|\\.)*")"#));

static JWT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u)eyJ[\w-]+\.[\w-]+\.[\w-]*"));

pub fn in_header(name: &str, value: &[u8], found: &mut dyn FnMut(String)) {
    let text = String::from_utf8_lossy(value);
    let cookies = |most| text.split(';').take(most).filter_map(|cookie| Some(cookie.split_once('=')?.1));
    match name.to_ascii_lowercase().as_str() {
        "set-cookie" => cookies(1).for_each(|value| report(value, found)),
        "cookie" => cookies(usize::MAX).for_each(|value| report(value, found)),
        "location" => in_body(value, found),
        name if name.starts_with("access-control-") || name.ends_with("-authenticate") => {}
        name if SECRET_NAME.is_match(name.as_bytes()) => report(text.rsplit(' ').next().unwrap_or_default(), found),
        _ => {}
    }
}

pub fn in_body(body: &[u8], found: &mut dyn FnMut(String)) {
    // Pictures and archives hold none, and would match by chance.
    if body.iter().take(512).filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count() > 32 {
        return;
    }
    let mut tokens: Vec<String> = Vec::new();
    for (_, [name, json]) in STRING.captures_iter(body).map(|pair| pair.extract()) {
        let value = serde_json::from_slice(json).ok().filter(|_| SECRET_NAME.is_match(name));
        tokens.extend(value.filter(|value: &String| !value.contains(' ') && !value.contains("://")));
    }
    for (_, [name, value]) in PAIR.captures_iter(body).map(|pair| pair.extract()) {
        let names_a_thing = name.to_ascii_lowercase().ends_with(b"id");
        if !value.ends_with(b":") && (SECRET_NAME.is_match(name) || (!names_a_thing && looks_random(value))) {
            let quoted = [b"\"", value, b"\""].concat();
            tokens.extend(serde_json::from_slice::<String>(&quoted));
        }
    }
    let alone = body.trim_ascii();
    let alone = alone.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\"")).unwrap_or(alone);
    let bare = JWT.find_iter(body).map(|token| token.as_bytes()).chain(looks_random(alone).then_some(alone));
    tokens.extend(bare.map(|token| String::from_utf8_lossy(token).into_owned()));
    tokens.sort_unstable();
    tokens.dedup();
    tokens.iter().for_each(|token| report(token, found));
}

/// Whether it is long, in a token's alphabet, and changes between letters and digits as no word, path or date does.
fn looks_random(value: &[u8]) -> bool {
    let changes = value.windows(2).filter(|pair| {
        pair.iter().all(u8::is_ascii_alphanumeric) && pair[0].is_ascii_digit() != pair[1].is_ascii_digit()
    });
    value.len() >= SHORTEST_UNNAMED
        && value.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.~+/=|\\".contains(byte))
        && !value.starts_with(b"/")
        && changes.count() >= 4
}

fn report(value: &str, found: &mut dyn FnMut(String)) {
    let value = value.trim().trim_matches('"');
    if (SHORTEST..=LONGEST).contains(&value.len()) {
        found(value.to_owned());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tokens(body: &str) -> Vec<String> {
        let mut tokens = Vec::new();
        in_body(body.as_bytes(), &mut |token| tokens.push(token));
        tokens
    }

    #[test]
    fn tokens_are_found_by_their_names_or_their_looks() {
        for (body, token) in [
            (r#"{"user": {"accessToken": "abc\/def+ghi\u003d"}}"#, "abc/def+ghi="),
            (r#"{"session": "12:abcdefgh"}"#, "12:abcdefgh"),
            (r#"{"t":"9f8e7d6c5b4a39281706f5e4"}"#, "9f8e7d6c5b4a39281706f5e4"),
            (r#"{"next": "https://a.test/in?code=abcdefgh1&x=1"}"#, "abcdefgh1"),
            (r#"["eyJhbGciOiJub25lIn0.eyJhIjoxfQ."]"#, "eyJhbGciOiJub25lIn0.eyJhIjoxfQ."),
            ("<login><SessionId>abcdefgh1</SessionId></login>", "abcdefgh1"),
            ("\"9f8e7d6c5b4a39281706f5e4\"\n", "9f8e7d6c5b4a39281706f5e4"),
        ] {
            assert_eq!(tokens(body), [token], "{body}");
        }
    }

    #[test]
    fn ordinary_content_is_left_alone() {
        let body = r#"{"author": "Shakespeare", "id": "9f8e7d6c-5b4a-3928-1706-f5e4d3c2b1a0", "token_type": "Bearer",
            "at": "2025-06-11T10:00:00Z", "auth_url": "https://a.test/in", "slug": "the-10-best-plants-of-2025"}"#;
        assert_eq!(tokens(body), [""; 0]);
    }
}
