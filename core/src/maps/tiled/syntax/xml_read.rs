//! TMX text as a tree. A document type is skipped, so the only entities are XML's own five.

use std::borrow::Cow;
use std::ops::Range;

use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;

use super::{Fault, span_of};
use crate::maps::tiled::element::{Element, Origin};
use crate::maps::tiled::limits;

/// One attribute of a tag, with where its name and its value between the quotes are.
pub(super) struct Written<'a> {
    pub key: Range<usize>,
    pub raw: Range<usize>,
    pub value: Cow<'a, str>,
}

/// `body` is the part of `text` after any byte-order mark.
pub(super) fn read<'a>(text: &'a str, body: &'a str) -> Result<Element<'a>, Fault> {
    let (mut reader, base) = (quick_xml::Reader::from_str(body), span_of(text, body).start);
    let (mut open, mut count) = (Vec::<Element>::new(), 0);
    // How deep the reader is inside tile data, whose `<tile>` elements are too many to make a tree of.
    let (mut skipped, mut has_tiles) = (0, false);
    loop {
        let start = base + reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| (start, format!("it is not well-formed XML: {error}")))?;
        let end = base + reader.buffer_position() as usize;
        let in_data = || open.last().is_some_and(|parent| parent.name == "data" || parent.name == "chunk");
        let closed = match event {
            Event::Start(_) | Event::End(_) if skipped > 0 => {
                skipped = if matches!(event, Event::End(_)) { skipped - 1 } else { skipped + 1 };
                None
            }
            Event::Start(ref tag) | Event::Empty(ref tag) if tag.name().as_ref() != "chunk" && in_data() => {
                (skipped, has_tiles) = (skipped + usize::from(matches!(event, Event::Start(_))), true);
                None
            }
            Event::Start(_) | Event::Empty(_) => {
                count += 1;
                if open.len() >= limits::NESTING {
                    return Err((start, limits::past("levels of nesting", limits::NESTING)));
                } else if count > limits::ELEMENTS {
                    return Err((start, limits::past("elements", limits::ELEMENTS)));
                }
                let (name, attributes) = tag(text, start..end).map_err(|cause| (start, cause))?;
                let attributes = attributes.into_iter().map(|it| (text[it.key].into(), it.value)).collect();
                let origin = Some(Origin { whole: start..end, inner: end..end });
                open.push(Element { attributes, origin, ..Element::new(name) });
                open.pop_if(|_| matches!(event, Event::Empty(_)))
            }
            Event::End(_) => open.pop().map(|mut element| {
                let origin = element.origin.get_or_insert_default();
                (origin.inner.end, origin.whole.end) = (start, end);
                if std::mem::take(&mut has_tiles) {
                    element.text = text[origin.inner.clone()].into();
                } else if !element.children.is_empty() {
                    element.text = Cow::default();
                }
                element
            }),
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) if !has_tiles => {
                let part = match event {
                    Event::CData(_) => text[start + "<![CDATA[".len()..end - "]]>".len()].into(),
                    Event::GeneralRef(_) => unescape(&text[start..end]).map_err(|_| {
                        (start, format!("it uses the entity {}, and entities are not expanded", &text[start..end]))
                    })?,
                    _ if !in_data() && text[start..end].contains('\r') => text[start..end].replace("\r\n", "\n").into(),
                    _ => text[start..end].into(),
                };
                open.last_mut().filter(|parent| parent.children.is_empty()).into_iter().for_each(|parent| {
                    parent.text += part.clone();
                });
                None
            }
            Event::Eof => return Err((start, "the file ends too early; a tag is not closed".into())),
            _ => None,
        };
        match (closed, open.last_mut()) {
            (Some(element), Some(parent)) => parent.children.push(element),
            (Some(root), None) => return Ok(root),
            (None, _) => {}
        }
    }
}

/// The name and attributes of the opening tag that fills `span`.
pub(super) fn tag(text: &str, span: Range<usize>) -> Result<(&str, Vec<Written<'_>>), String> {
    let content = text[span].trim_start_matches('<').trim_end_matches('>').trim_end_matches('/');
    let name = content.split(|letter: char| letter.is_ascii_whitespace()).next().unwrap_or_default();
    let malformed = |error: quick_xml::Error| format!("the tag <{name}> is not well-formed XML: {error}");
    let mut attributes = Vec::new();
    for attribute in Attributes::new(content, name.len()) {
        let attribute = attribute.map_err(|error| malformed(error.into()))?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(malformed)?;
        attributes.push(Written { key: span_of(text, attribute.key.0), raw: span_of(text, &attribute.value), value });
    }
    Ok((name, attributes))
}
