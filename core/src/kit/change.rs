//! Carrying an edit from one definition to another: to the rest of a selection, or to a file that has moved on.

use serde_json::{Map, Value};

use crate::catalog::PieceSpec;

/// The fields of a piece whose keys the designer chooses, so that a capital does not mark an enum's variant there.
const MAPS: [&str; 3] = ["cost", "fields", "prefab"];

/// `target`, changed wherever `after` differs from `before`. Options of a mount or model reach only targets with that
/// kind of mount or model, and lists gain and lose the same items.
pub fn carry_change(before: &PieceSpec, after: &PieceSpec, target: &PieceSpec) -> Result<PieceSpec, String> {
    if target == before {
        return Ok(after.clone());
    }
    let carried = || {
        let mut value = serde_json::to_value(target)?;
        carry(&serde_json::to_value(before)?, &serde_json::to_value(after)?, &mut value);
        serde_json::from_value(value)
    };
    carried().map_err(|error| format!("the change does not suit \"{}\": {error}", target.id))
}

/// The fields in which any of the pieces differs from the first.
pub fn differing_fields(pieces: &[&PieceSpec]) -> Vec<String> {
    let values: Vec<Value> = pieces.iter().filter_map(|piece| serde_json::to_value(piece).ok()).collect();
    let fields = values.first().and_then(Value::as_object).into_iter().flatten();
    fields.filter(|(key, first)| values.iter().any(|other| other[key] != **first)).map(|(key, _)| key.clone()).collect()
}

fn carry(before: &Value, after: &Value, target: &mut Value) {
    let is_variant =
        |map: &Map<String, Value>| map.len() == 1 && map.keys().all(|name| name.starts_with(char::is_uppercase));
    match (before, after, target) {
        _ if before == after => {}
        (Value::Object(old), Value::Object(new), target) if is_variant(old) && old.keys().eq(new.keys()) => {
            for (name, value) in old {
                target.get_mut(name).into_iter().for_each(|inner| carry(value, &new[name], inner));
            }
        }
        (Value::Object(old), Value::Object(new), Value::Object(target)) if !is_variant(old) && !is_variant(new) => {
            carry_entries(old, new, target);
        }
        (Value::Array(old), Value::Array(new), Value::Array(target)) if old != target => {
            if old.first().is_some_and(Value::is_number) {
                old.iter().zip(new).zip(target).for_each(|((old, new), target)| carry(old, new, target));
            } else {
                target.retain(|item| new.contains(item) || !old.contains(item));
                let gained: Vec<&Value> =
                    new.iter().filter(|item| !old.contains(item) && !target.contains(item)).collect();
                target.extend(gained.into_iter().cloned());
            }
        }
        (_, _, target) => *target = after.clone(),
    }
}

fn carry_entries(old: &Map<String, Value>, new: &Map<String, Value>, target: &mut Map<String, Value>) {
    target.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
    for (key, after) in new.iter().filter(|(key, value)| old.get(*key) != Some(value)) {
        match (old.get(key).unwrap_or(&Value::Null), after, target.entry(key).or_insert_with(|| after.clone())) {
            (Value::Object(old), Value::Object(new), Value::Object(target)) if MAPS.contains(&key.as_str()) => {
                carry_entries(old, new, target);
            }
            (before, after, target) => carry(before, after, target),
        }
    }
}
