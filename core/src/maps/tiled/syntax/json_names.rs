//! How the members of Tiled's JSON answer to the elements and attributes of TMX.

/// An array of objects.
pub(super) struct List {
    pub owner: &'static str,
    pub member: &'static str,
    /// The element that TMX gathers them in, if any.
    pub wrapper: Option<&'static str>,
    pub item: &'static str,
}

/// An owner that stands for every element, and an item that stands for every kind of layer.
pub(super) const ANY: &str = "*";

pub(super) const LISTS: [List; 13] = {
    const fn list(owner: &'static str, member: &'static str, wrapper: &'static str, item: &'static str) -> List {
        List { owner, member, wrapper: if wrapper.is_empty() { None } else { Some(wrapper) }, item }
    }
    [
        list(ANY, "properties", "properties", "property"),
        list("map", "tilesets", "", "tileset"),
        list("map", "layers", "", ANY),
        list("group", "layers", "", ANY),
        list("layer", "chunks", "data", "chunk"),
        list("objectgroup", "objects", "", "object"),
        list("tileset", "terrains", "terraintypes", "terrain"),
        list("tileset", "tiles", "", "tile"),
        list("tileset", "wangsets", "wangsets", "wangset"),
        list("tile", "animation", "animation", "frame"),
        list("wangset", "colors", "", "wangcolor"),
        list("wangset", "wangtiles", "", "wangtile"),
        list("property", "value", "", "item"),
    ]
};

/// Owner and child, where the child is one object under its own name.
pub(super) const SINGLES: [(&str, &str); 10] = [
    ("map", "editorsettings"),
    ("editorsettings", "chunksize"),
    ("editorsettings", "export"),
    ("tileset", "tileoffset"),
    ("tileset", "grid"),
    ("tileset", "transformations"),
    ("tile", "objectgroup"),
    ("object", "text"),
    ("template", "tileset"),
    ("template", "object"),
];

/// Members that are attributes of the `<image>` child.
pub(super) const IMAGE: [(&str, &str); 4] =
    [("image", "source"), ("imagewidth", "width"), ("imageheight", "height"), ("transparentcolor", "trans")];

pub(super) const LAYER_TYPES: [(&str, &str); 4] =
    [("tilelayer", "layer"), ("objectgroup", "objectgroup"), ("imagelayer", "imagelayer"), ("group", "group")];

/// Children of an object that JSON gives as `true`.
pub(super) const SHAPES: [&str; 3] = ["ellipse", "point", "capsule"];

pub(super) fn is_flag(key: &str) -> bool {
    let flags = "infinite visible locked repeatx repeaty wrap bold italic underline strikeout kerning hflip vflip \
                 dflip rotate preferuntransformed";
    flags.split(' ').any(|flag| flag == key)
}

/// Text even where it looks like a number.
pub(super) fn is_text(key: &str) -> bool {
    let words = "name type class version tiledversion source template propertytype fontfamily target format";
    key.ends_with("color") || words.split(' ').any(|word| word == key)
}
