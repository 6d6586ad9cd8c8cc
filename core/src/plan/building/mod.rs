//! Commands that choose their own pieces and slots. Each piece is then judged as a `Place` is.

mod commands;
mod doorway;
mod flood;
mod gables;
mod guess;
mod mix;
mod profile;
mod replace;
mod roof;
mod roof_shape;
mod room;
mod site;
mod style;
mod walls;
mod work;

pub use commands::{AddStorey, Flood, Join, ReplaceAll, Roof, RoofKind, Room, Scatter, Spread};
pub(super) use doorway::opening_in_junction;
pub(super) use flood::flood;
pub use mix::are_variants;
pub(super) use mix::scatter;
pub(crate) use mix::variant_at;
pub(super) use replace::replace_all;
pub(super) use roof::roof;
pub(super) use room::{add_storey, room};
pub(crate) use site::floor_in;
pub use style::{Parts, Scope, Style, StylePart};
