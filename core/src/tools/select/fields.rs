//! The fields that some pieces have between them.

use std::collections::BTreeMap;

use crate::catalog::{FieldSpec, FieldValue, own_field};
use crate::level::{PieceId, Placed};

/// A field of one piece, or of several.
pub struct SharedField {
    pub name: String,
    pub spec: FieldSpec,
    /// That of the piece with the lowest id.
    pub value: (PieceId, FieldValue),
    pub is_mixed: bool,
    /// A definition has it.
    pub is_listed: bool,
}

/// Every field that any of the pieces has. Of two with one name and different types, one is listed.
pub fn shared_fields<'a>(pieces: impl IntoIterator<Item = Placed<'a>>) -> Vec<SharedField> {
    let mut fields = BTreeMap::<&str, SharedField>::new();
    for piece in pieces {
        let (listed, own) = (&piece.def.spec.fields, piece.piece.details().fields.iter());
        let open = own.filter(|(name, _)| {
            piece.def.spec.open_fields && !listed.contains_key(*name) && *name != own_field::SOURCE
        });
        let open = open.map(|(name, value)| (name, FieldSpec::of(value), false));
        for (name, spec, is_listed) in listed.iter().map(|(name, spec)| (name, spec.clone(), true)).chain(open) {
            let value = piece.details().fields.get(name).filter(|value| !is_listed || spec.accepts(value)).cloned();
            let value = (piece.id, value.unwrap_or_else(|| spec.default_value()));
            let first = || SharedField {
                name: name.clone(),
                spec: spec.clone(),
                value: value.clone(),
                is_mixed: false,
                is_listed,
            };
            let field = fields.entry(name).or_insert_with(first);
            if field.spec.accepts(&value.1) {
                field.is_mixed |= field.value.1 != value.1;
                if value.0 < field.value.0 {
                    field.value = value;
                }
            }
        }
    }
    fields.into_values().collect()
}
