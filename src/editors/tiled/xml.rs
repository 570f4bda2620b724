//! Tiled's XML, rewritten as its JSON, so that one reader serves both.
//!
//! The `tiled` crate would not do: it inflates a layer without any limit, and panics on one that is short.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value, json};

use crate::editors::scene::Result;

/// Groups are read by recursion.
const DEEPEST: usize = 100;
const NUMBERS: [&str; 13] = [
    "id",
    "gid",
    "firstgid",
    "x",
    "y",
    "width",
    "height",
    "tilewidth",
    "tileheight",
    "hexsidelength",
    "offsetx",
    "offsety",
    "rotation",
];

#[derive(Default)]
struct Element {
    tag: String,
    fields: Map<String, Value>,
    text: String,
}

pub(super) fn to_json(xml: &str) -> Result<Value> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    read_root(&mut reader).map_err(|cause| {
        let before = xml.bytes().take(reader.buffer_position() as usize);
        let line = before.filter(|&byte| byte == b'\n').count() + 1;
        format!("The XML is broken at line {line}: {cause}.")
    })
}

fn read_root(reader: &mut Reader<&[u8]>) -> std::result::Result<Value, Box<dyn std::error::Error>> {
    let mut open: Vec<Element> = Vec::new();
    loop {
        match reader.read_event()? {
            Event::Start(_) if open.len() == DEEPEST => return Err("it nests too deeply".into()),
            Event::Start(start) => open.push(Element::new(&start)?),
            Event::End(_) => {
                let element = open.pop().unwrap_or_default();
                match open.last_mut() {
                    Some(parent) => parent.adopt(element),
                    None => return Ok(element.fields.into()),
                }
            }
            Event::Text(text) => open
                .last_mut()
                .into_iter()
                .for_each(|element| element.text += text.as_ref()),
            Event::CData(text) => open
                .last_mut()
                .into_iter()
                .for_each(|element| element.text += text.as_ref()),
            Event::Eof => return Err("the file ends too soon".into()),
            _ => {}
        }
    }
}

impl Element {
    fn new(start: &BytesStart) -> std::result::Result<Self, quick_xml::Error> {
        let mut fields = Map::new();
        for attribute in start.attributes() {
            let attribute = attribute?;
            let (key, text) = (
                attribute.key.as_ref(),
                attribute.normalized_value(XmlVersion::Implicit1_0)?,
            );
            let value = match key {
                "infinite" => json!(text == "1"),
                _ if NUMBERS.contains(&key) => number(&text),
                _ => json!(text),
            };
            fields.insert(key.to_owned(), value);
        }
        Ok(Self {
            tag: start.name().as_ref().to_owned(),
            fields,
            text: String::new(),
        })
    }

    fn adopt(&mut self, mut child: Self) {
        match (self.tag.as_str(), child.tag.as_str()) {
            ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => {
                child.set(
                    "type",
                    json!(if child.tag == "layer" {
                        "tilelayer"
                    } else {
                        &child.tag
                    }),
                );
                self.push("layers", child.fields);
            }
            ("map", "tileset") | ("tileset", "tile") | ("objectgroup", "object") => {
                self.push(&format!("{}s", child.tag), child.fields)
            }
            ("tile", "image") => {
                for side in ["width", "height"] {
                    let size = child.fields.remove(side);
                    self.fields
                        .extend(size.map(|size| (format!("image{side}"), size)));
                }
            }
            ("template", "tileset" | "object")
            | ("tileset", "tileoffset")
            | ("tile", "objectgroup") => self.set(&child.tag, child.fields.into()),
            ("layer", "data") => self.fields.extend(child.with_data()),
            ("data", "chunk") => self.push("chunks", child.with_data()),
            // The oldest encoding has an element for each tile. This makes CSV of it.
            ("data" | "chunk", "tile") => {
                self.text += &format!("{},", child.fields.get("gid").unwrap_or(&json!(0)))
            }
            (_, "properties") => self.fields.extend(child.fields),
            ("properties", "property") => {
                // Text of several lines is not an attribute.
                if child.text_of("type") != "class" {
                    child.fields.entry("value").or_insert(child.text.into());
                }
                self.push("properties", child.fields);
            }
            ("object", "ellipse" | "capsule") => self.set(&child.tag, json!(true)),
            ("object", "polygon" | "polyline") => {
                let vertex = |pair: &str| {
                    let (x, y) = pair.split_once(',').unwrap_or_default();
                    json!({"x": number(x), "y": number(y)})
                };
                self.set(
                    &child.tag,
                    child
                        .text_of("points")
                        .split_whitespace()
                        .map(vertex)
                        .collect(),
                );
            }
            _ => {}
        }
    }

    fn with_data(mut self) -> Map<String, Value> {
        self.fields.insert("data".to_owned(), self.text.into());
        self.fields
    }

    fn text_of(&self, key: &str) -> &str {
        self.fields
            .get(key)
            .and_then(Value::as_str)
            .unwrap_or_default()
    }

    fn set(&mut self, key: &str, value: Value) {
        self.fields.insert(key.to_owned(), value);
    }

    fn push(&mut self, key: &str, item: Map<String, Value>) {
        if let Value::Array(items) = self.fields.entry(key).or_insert(json!([])) {
            items.push(item.into());
        }
    }
}

/// What is no number stays text, for the reader to refuse.
fn number(text: &str) -> Value {
    text.trim()
        .parse()
        .map_or_else(|_| json!(text), Value::Number)
}
