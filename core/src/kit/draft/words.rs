//! What a file's name says, in the common English of modular kits.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    Floor,
    Foundation,
    Wall,
    Door,
    Window,
    Fence,
    Cliff,
    Post,
    Stairs,
    Roof,
    Hanging,
    Structure,
    Furniture,
    Plant,
    Prop,
}

const VOCABULARY: [(Sense, &str); 15] = [
    (Sense::Floor, "floor flooring ground tile road path street pavement sidewalk deck plank rug carpet walkway"),
    (Sense::Foundation, "foundation plinth platform"),
    (Sense::Wall, "wall partition bulkhead facade"),
    (Sense::Door, "door doorway doorframe gate gateway entrance airlock archway"),
    (Sense::Window, "window porthole"),
    (Sense::Fence, "fence barrier railing balustrade hedge parapet palisade"),
    (Sense::Cliff, "cliff"),
    (Sense::Post, "pillar column post"),
    (Sense::Stairs, "stair staircase stairway step"),
    (Sense::Roof, "roof rooftop"),
    (Sense::Hanging, "banner sconce mounted hanging painting poster tapestry shutter awning vent torch"),
    (Sense::Structure, "bridge fountain stall well tower"),
    (Sense::Furniture, "bed table desk chair stool bench sofa couch shelf shelves bookcase cabinet wardrobe counter"),
    (Sense::Plant, "tree bush shrub grass flower plant mushroom cactus crop fern lily reed"),
    (Sense::Prop, "barrel crate chest box rock boulder rubble log stump statue tent cart boat sign lamp lantern"),
];

#[derive(Clone, Debug, Default)]
pub struct Words {
    pub all: Vec<String>,
    senses: Vec<Sense>,
}

impl Words {
    /// Splits at punctuation, digits and capitals: "SM_WallCorner02" is sm, wall, corner, 02.
    pub fn of(name: &str) -> Self {
        let (mut all, letters) = (Vec::<String>::new(), name.chars().collect::<Vec<_>>());
        for (index, &letter) in letters.iter().enumerate().filter(|(_, letter)| letter.is_alphanumeric()) {
            let before = index.checked_sub(1).map_or(' ', |index| letters[index]);
            let starts_word = !before.is_alphanumeric()
                || before.is_numeric() != letter.is_numeric()
                || (letter.is_uppercase()
                    && (before.is_lowercase() || letters.get(index + 1).is_some_and(|next| next.is_lowercase())));
            match all.last_mut() {
                Some(word) if !starts_word => word.extend(letter.to_lowercase()),
                _ => all.push(letter.to_lowercase().collect()),
            }
        }
        let mut senses: Vec<Sense> = all.iter().filter_map(|word| sense_of(word)).collect();
        // In "rock wall" and "grass floor" the first word is only the material.
        if let [Sense::Plant | Sense::Prop, Sense::Wall | Sense::Floor | Sense::Cliff | Sense::Fence, ..] = senses[..] {
            senses.remove(0);
        }
        Self { all, senses }
    }

    /// What the name is mainly of: "wall_shelves" is a wall, and "bed_floor" a bed.
    pub fn head(&self) -> Option<Sense> {
        self.senses.first().copied()
    }

    pub fn has(&self, sense: Sense) -> bool {
        self.senses.contains(&sense)
    }

    /// Whether the name allows it to be something that stands on grid lines.
    pub fn may_be_wall(&self) -> bool {
        self.head().is_none() || self.names_wall()
    }

    pub fn names_wall(&self) -> bool {
        use Sense::*;
        matches!(self.head(), Some(Wall | Door | Window | Fence | Cliff))
            || (self.has(Wall) && matches!(self.head(), Some(Floor | Post | Structure)))
    }

    /// The words as a piece's name: "Wall corner A".
    pub fn title(&self) -> String {
        let word = |word: &String| if word.chars().count() == 1 { word.to_uppercase() } else { word.clone() };
        crate::catalog::name_from_id(&self.all.iter().map(word).collect::<Vec<_>>().join(" "))
    }
}

fn sense_of(word: &str) -> Option<Sense> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    let known = VOCABULARY.iter().find(|(_, words)| words.split(' ').any(|known| known == word || known == singular));
    let compound = || [("window", Sense::Window), ("door", Sense::Door)].into_iter().find(|end| word.ends_with(end.0));
    known.map(|entry| entry.0).or_else(|| compound().map(|entry| entry.1))
}
