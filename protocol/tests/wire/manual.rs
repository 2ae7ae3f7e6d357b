//! `docs/messages.md`, held to the types: a reader that knows only that page reads every pinned
//! frame, and must come to the names and values of its JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use crate::cases::{self, Case};

/// What each name on the page stands for. A variant is filed under its enum and number, as `Event 4`.
type Definitions = BTreeMap<String, &'static str>;

fn definitions() -> Definitions {
    let page = include_str!("../../../docs/messages.md");
    let lines = page.split("```").skip(1).step_by(2).flat_map(|block| block.lines().skip(1));
    let (mut definitions, mut latest_enum) = (Definitions::new(), "");
    for line in lines.map(|line| line.split('#').next().unwrap().trim()) {
        let (keyword, rest) = line.split_once(' ').expect(line);
        let (name, body) = rest.split_once(' ').unwrap_or((rest, ""));
        match keyword {
            "enum" => latest_enum = name,
            "type" | "struct" => _ = definitions.insert(name.into(), body.trim_start_matches("= ")),
            number => _ = definitions.insert(format!("{latest_enum} {number}"), rest),
        }
    }
    definitions
}

struct Reader<'a> {
    definitions: &'a Definitions,
    used: &'a mut BTreeSet<String>,
    bytes: &'a [u8],
}

impl<'a> Reader<'a> {
    /// Reads one value, and gives its names and contents in order.
    fn read(&mut self, kind: &str) -> String {
        let inside = || &kind[1..kind.len() - 1];
        match kind {
            "" => String::new(),
            "u8" => self.take(1)[0].to_string(),
            "bool" => (self.take(1) == [1]).to_string(),
            "u16" | "u32" | "u64" => self.varint().to_string(),
            "i32" | "i64" => {
                let zigzag = self.varint();
                ((zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed()).to_string()
            }
            "f64" => f64::from_le_bytes(self.take(8).try_into().unwrap()).to_string(),
            "bytes6" => self.read("[u8;6]"),
            "bytes32" => hex::encode(self.take(32)),
            "string" => {
                let length = self.varint() as usize;
                String::from_utf8_lossy(self.take(length)).into_owned()
            }
            _ if let Some(kind) = kind.strip_suffix('?') => {
                if self.take(1) == [1] {
                    self.read(kind)
                } else {
                    "null".to_owned()
                }
            }
            _ if kind.starts_with('(') => fields(inside()).map(|it| self.field(it)).collect(),
            _ if kind.starts_with('[') => {
                let fixed = inside().rsplit_once(';').map(|(it, n)| (it, n.parse().unwrap()));
                let (item, count) = fixed.unwrap_or_else(|| (inside(), self.varint()));
                (0..count).map(|_| self.read(item)).collect()
            }
            _ if self.definitions.contains_key(kind) => {
                let body = self.look_up(kind);
                self.read(body)
            }
            _ => self.variant(kind),
        }
    }

    fn field(&mut self, field: &str) -> String {
        let (name, kind) = field
            .split_once(": ")
            .filter(|_| !field.starts_with(['(', '[']))
            .unwrap_or(("", field));
        format!("{name} {} ", self.read(kind))
    }

    fn variant(&mut self, of: &str) -> String {
        let key = format!("{of} {}", self.varint());
        let (variant, before) = (self.look_up(&key), self.bytes);
        let (name, body) = variant.split_once(' ').unwrap_or((variant, ""));
        let contents = self.read(body);
        // JSON writes an address as people do.
        match (of, &before[..before.len() - self.bytes.len()]) {
            ("IpAddress", &[a, b, c, d]) => IpAddr::from([a, b, c, d]).to_string(),
            ("IpAddress", bytes) => IpAddr::from(<[u8; 16]>::try_from(bytes).unwrap()).to_string(),
            _ => format!("{name} {contents}"),
        }
    }

    fn look_up(&mut self, key: &str) -> &'static str {
        self.used.insert(key.to_owned());
        self.definitions.get(key).unwrap_or_else(|| panic!("the page lacks {key}"))
    }

    fn varint(&mut self) -> u64 {
        match self.take(1)[0] {
            small @ ..=250 => small.into(),
            marker => {
                self.take(2 << (marker - 251)).iter().rev().fold(0, |n, &it| n << 8 | u64::from(it))
            }
        }
    }

    fn take(&mut self, count: usize) -> &'a [u8] {
        self.bytes.split_off(..count).expect("the page reads no further than the frame goes")
    }
}

/// Splits at the commas that are inside no bracket.
fn fields(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_a_break = move |c| {
        depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
        c == ',' && depth == 0
    };
    list.split(is_a_break).map(str::trim)
}

/// Without the punctuation and letter case in which the page and JSON differ.
fn bare(text: &str) -> String {
    text.chars().filter(|&c| c.is_alphanumeric() || c == '-').collect::<String>().to_lowercase()
}

#[test]
fn the_page_describes_every_message_and_nothing_else() {
    let (definitions, mut used) = (definitions(), BTreeSet::new());
    for (kind, Case { json, bytes }) in cases::all() {
        let mut reader = Reader { definitions: &definitions, used: &mut used, bytes: &bytes };
        assert_eq!(bare(&reader.read(kind)), bare(json), "{kind} | {json}");
        assert!(reader.bytes.is_empty(), "the page leaves out the end of {json}");
    }
    let unused: Vec<_> = definitions.keys().filter(|key| !used.contains(*key)).collect();
    assert!(unused.is_empty(), "golden.txt has no case of {unused:?}");
}
