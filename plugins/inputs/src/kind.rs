//! What a field asks for, and values that suit it.

use rand::{Rng, RngExt};
use seedwalk_ledger::Words;
use seedwalk_sdk::{Flags, Node, Screen};

/// What a field asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Password,
    Pin,
    Email,
    Url,
    Phone,
    Isbn,
    Year,
    Date,
    Time,
    Postcode,
    Integer,
    Decimal,
    Colour,
    Person,
    Place,
    Search,
    Prose,
    Word,
}

/// The English words that give a field away. The first kind that matches wins.
const CLUES: [(Kind, &str); 18] = [
    (Kind::Word, "title subtitle"),
    (Kind::Pin, "pin passcode"),
    (Kind::Password, "password passphrase pwd"),
    (Kind::Email, "email mail"),
    (Kind::Url, "url uri link website homepage server"),
    (Kind::Phone, "phone telephone mobile tel"),
    (Kind::Isbn, "isbn"),
    (Kind::Year, "year"),
    (Kind::Date, "date birthday"),
    (Kind::Time, "time"),
    (Kind::Postcode, "zip postcode postal"),
    (Kind::Decimal, "price amount weight latitude longitude lat lon"),
    (Kind::Integer, "number quantity age pages port size minutes seconds hours days"),
    (Kind::Colour, "color colour hex"),
    (Kind::Place, "city location town"),
    (Kind::Search, "search query filter find"),
    (Kind::Person, "author person"),
    (Kind::Prose, "description notes comment message body"),
];

const WORDS: &str = "Apple Birch Cedar Daisy Ember Fable Grove Heron Island Jasper Kettle Lantern Meadow Nectar Orchard \
                     Pebble Quartz River Saddle Timber Umber Valley Willow Yarrow";
const PLACES: &str = "London Paris Berlin Tokyo Sydney Cairo";
const ODD_NUMBERS: [&str; 6] = ["", "0", "-1", ".", "2147483648", "99999999999999999999"];
const ODD_TEXTS: [&str; 6] = ["", " ", "O'Neil \"x\"", "%s <b>&\\/", "Größe 日本 🙂", "-1"];

impl Kind {
    /// Goes by the field's input type, then by its id, hint and description, then by its caption.
    pub fn of(screen: &Screen, field: usize) -> Self {
        let node = &screen.nodes()[field];
        let named = clue(Words::of([node.short_id(), screen.label(field), &node.description]))
            .or_else(|| clue(Words::of(caption(screen, field).filter(|_| node.hint.is_empty()))));
        Self::declared(node, named).or(named).unwrap_or(Self::Word)
    }

    /// The kind that a message speaks of, if any.
    pub fn named_in(message: &str) -> Option<Self> {
        clue(Words::of([message]))
    }

    /// Whether an app could tell a wrong value by its form.
    pub fn has_format(self) -> bool {
        !matches!(self, Self::Person | Self::Place | Self::Search | Self::Prose | Self::Word)
    }

    /// What `android.text.InputType` says, which outranks the name because the field filters by it.
    fn declared(node: &Node, named: Option<Self>) -> Option<Self> {
        let (class, variation, decimal) = (node.input_type & 0xf, node.input_type & 0xff0, node.input_type & 0x2000);
        Some(match (class, variation) {
            (2, 0x10) => Self::Pin,
            (2, _) => match named {
                Some(kind @ (Self::Pin | Self::Isbn | Self::Year | Self::Postcode | Self::Phone)) => kind,
                _ if decimal != 0 => Self::Decimal,
                _ => Self::Integer,
            },
            // The phone's keypad is also a common way to ask for a number.
            (3, _) if named.is_none() && node.hint.parse::<f64>().is_ok() => Self::Integer,
            (3, _) => named.filter(|&kind| kind == Self::Isbn).unwrap_or(Self::Phone),
            (4, 0x20) => Self::Time,
            (4, _) => Self::Date,
            (1, 0x80 | 0xe0) => Self::Password,
            _ if node.is(Flags::PASSWORD) => Self::Password,
            (1, 0x10) => Self::Url,
            (1, 0x20 | 0xd0) => Self::Email,
            (1, 0x60) => named.unwrap_or(Self::Person),
            _ => return None,
        })
    }

    /// A value that the app should accept. Passwords never vary, so that they can be repeated and used again.
    pub fn valid(self, rng: &mut impl Rng) -> String {
        let (first, second) = (pick(rng, WORDS), pick(rng, WORDS));
        match self {
            Self::Password => "Walk-2468-seed".into(),
            Self::Pin => "2468".into(),
            Self::Email => "tester@example.com".into(),
            Self::Url => format!("https://example.com/{}", first.to_lowercase()),
            Self::Phone => format!("20255501{:02}", rng.random_range(0..100)),
            Self::Isbn => isbn(rng),
            Self::Year => rng.random_range(1990..=2024).to_string(),
            Self::Date => format!("2024-{:02}-{:02}", rng.random_range(1..=12), rng.random_range(1..=28)),
            Self::Time => format!("{:02}:{:02}", rng.random_range(1..=12), rng.random_range(0..60)),
            Self::Postcode => rng.random_range(10_000..100_000).to_string(),
            Self::Integer => pick(rng, "1 2 3 5 10 12 25 42").into(),
            Self::Decimal => format!("{}.5", rng.random_range(1..50)),
            Self::Colour => format!("#{:06X}", rng.random_range(0..1 << 24)),
            Self::Person => format!("{first} {second}"),
            Self::Place => pick(rng, PLACES).into(),
            // One common letter leaves some results in almost any list.
            Self::Search => pick(rng, "a e r").into(),
            Self::Prose => format!("{first} by the {}.", second.to_lowercase()),
            Self::Word => format!("{first}{}", second.to_lowercase()),
        }
    }

    /// A value that a user could enter, and that apps tend to forget.
    pub fn odd(self, rng: &mut impl Rng) -> String {
        match self {
            Self::Integer | Self::Decimal | Self::Year => ODD_NUMBERS[rng.random_range(0..ODD_NUMBERS.len())].into(),
            _ => ODD_TEXTS.get(rng.random_range(0..=ODD_TEXTS.len())).map_or("Long ".repeat(60), |&text| text.into()),
        }
    }
}

fn clue(words: Words) -> Option<Kind> {
    CLUES.iter().find(|(_, clues)| words.any_of(clues)).map(|&(kind, _)| kind)
}

/// The short text just before a field, which is usually its label.
fn caption(screen: &Screen, field: usize) -> Option<&str> {
    let earlier = screen.nodes()[screen.front().start..field].iter().rev();
    let caption = earlier.take_while(|node| !node.is(Flags::TOUCHABLE)).find(|node| !node.text.is_empty())?;
    Some(caption.text.as_str()).filter(|text| text.len() <= 40)
}

fn pick(rng: &mut impl Rng, words: &'static str) -> &'static str {
    let words: Vec<&str> = words.split(' ').collect();
    words[rng.random_range(0..words.len())]
}

fn isbn(rng: &mut impl Rng) -> String {
    let digits = format!("9780{:08}", rng.random_range(0..100_000_000));
    let sum: u32 = digits.bytes().zip([1, 3].repeat(6)).map(|(digit, weight)| u32::from(digit - b'0') * weight).sum();
    format!("{digits}{}", (10 - sum % 10) % 10)
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::{Context, testing::capture};

    use super::*;

    #[test]
    fn the_input_type_outranks_the_id_which_outranks_the_caption() {
        let cases = [
            ("Name", "userEmail", 0x1, Kind::Email),
            ("Your phone", "field", 0x1, Kind::Phone),
            ("Your phone", "web_link", 0x1, Kind::Url),
            ("Name", "email", 0x2, Kind::Integer),
            ("Name", "field", 0x2002, Kind::Decimal),
            ("Name", "isbn", 0x2, Kind::Isbn),
            ("Name", "field", 0x81, Kind::Password),
            ("Name", "field", 0x12, Kind::Pin),
            ("Name", "field", 0x21, Kind::Email),
            ("Name", "field", 0x24, Kind::Time),
            ("Name", "link_title", 0x1, Kind::Word),
            ("Name", "update", 0x1, Kind::Word),
        ];
        for (caption, id, input_type, expected) in cases {
            let mut capture = capture("app.Main", &format!("Frame\n Text \"{caption}\"\n EditText #{id} editable"));
            capture.nodes[2].input_type = input_type;
            assert_eq!(Kind::of(&Screen::new(capture), 2), expected, "{caption} {id} {input_type:#x}");
        }
    }

    #[test]
    fn isbns_have_their_check_digit() {
        let mut rng = Context::default().rng("isbn");
        for _ in 0..50 {
            let digits: Vec<u32> = Kind::Isbn.valid(&mut rng).chars().filter_map(|digit| digit.to_digit(10)).collect();
            let sum = digits.iter().sum::<u32>() + 2 * digits.iter().skip(1).step_by(2).sum::<u32>();
            assert_eq!((digits.len(), sum % 10), (13, 0));
        }
    }
}
