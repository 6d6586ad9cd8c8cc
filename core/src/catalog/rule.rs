//! Rules as users write them. The `rules` module judges them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ustr::Ustr;

use super::mount::MAX_EXTENT;
use super::{Def, check_lengths, check_range};
use crate::grid::MountKind;

/// Shared, so that a refusal can name them without copying.
pub type Families = Arc<[Ustr]>;

/// A condition that a piece must keep. docs/rules.md describes each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rule {
    Support(Families),
    Below(Families),
    Spanning(Proximity),
    Ground(GroundRule),
    Contact(f32),
    Near(Proximity),
    Apart(Proximity),
    Indoors,
    AnyOf(Vec<Rule>),
    Not(Box<Rule>),
    /// Rules for some pieces only.
    For(Scope),
}

/// Pieces of these families, at most `within` cells away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proximity {
    pub families: Families,
    #[serde(default = "one")]
    pub within: i32,
}

fn one() -> i32 {
    1
}

/// What the ground under a piece must be like. `max_slope` is in degrees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GroundRule {
    pub coverage: f32,
    pub centre: bool,
    pub rim: bool,
    pub max_slope: f32,
    pub tolerance: f32,
    pub planarity: Option<f32>,
    pub on: Families,
}

impl Default for GroundRule {
    fn default() -> Self {
        Self {
            coverage: 1.0,
            centre: false,
            rim: false,
            max_slope: 10.0,
            tolerance: 0.05,
            planarity: None,
            on: [].into(),
        }
    }
}

/// A piece is in scope when it matches each list that is not empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scope {
    pub families: Vec<Ustr>,
    pub tags: Vec<Ustr>,
    pub mounts: Vec<MountKind>,
    pub rules: Vec<Rule>,
}

impl Scope {
    pub fn covers(&self, def: &Def) -> bool {
        (self.families.is_empty() || self.families.contains(&def.family))
            && (self.tags.is_empty() || self.tags.iter().any(|tag| def.spec.tags.contains(tag)))
            && (self.mounts.is_empty() || self.mounts.contains(&def.kind))
    }
}

impl Rule {
    /// The rules directly inside this one.
    pub fn inner(&self) -> &[Self] {
        match self {
            Self::AnyOf(rules) | Self::For(Scope { rules, .. }) => rules,
            Self::Not(rule) => std::slice::from_ref(rule),
            _ => &[],
        }
    }

    /// Whether this rule, or any inside it, passes `test`.
    pub fn mentions(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.inner().iter().any(|rule| rule.mentions(test))
    }

    /// Whether the rule holds a piece up, so that no edit may break it.
    pub fn holds_up(&self) -> bool {
        match self {
            Self::Support(_) | Self::Below(_) | Self::Spanning(_) | Self::Ground(_) | Self::Contact(_) => true,
            Self::AnyOf(rules) => rules.iter().all(Self::holds_up),
            Self::Near(_) | Self::Apart(_) | Self::Indoors | Self::Not(_) | Self::For(_) => false,
        }
    }

    /// How many cells beyond a piece's neighbours these rules look.
    pub fn reach_of(rules: &[Self]) -> i32 {
        let reach = |rule: &Self| match rule {
            Self::Spanning(near) | Self::Near(near) | Self::Apart(near) => near.within,
            _ => Self::reach_of(rule.inner()),
        };
        rules.iter().map(reach).max().unwrap_or(0)
    }

    /// The same, for those that look all around and not only along rows and columns.
    pub(crate) fn radius_of(rules: &[Self]) -> i32 {
        let radius = |rule: &Self| match rule {
            Self::Near(near) | Self::Apart(near) => near.within,
            _ => Self::radius_of(rule.inner()),
        };
        rules.iter().map(radius).max().unwrap_or(0)
    }

    fn depth_of(rules: &[Self]) -> usize {
        rules.iter().map(|rule| 1 + Self::depth_of(rule.inner())).max().unwrap_or(0)
    }

    /// Says which number or nesting is out of range, if one is.
    pub fn validate_all(rules: &[Self]) -> Result<(), String> {
        // Well within what a level file can nest, so that whatever is accepted can be read back.
        check_range("the nesting of rules", Self::depth_of(rules), 0, 12)?;
        rules.iter().try_for_each(|rule| match rule {
            Self::Spanning(span) => check_range("within", span.within, 1, MAX_EXTENT),
            Self::Near(near) | Self::Apart(near) => check_range("within", near.within, 0, MAX_EXTENT),
            Self::Contact(distance) => check_lengths("the Contact distance", [*distance], 0.0),
            Self::Ground(ground) => {
                check_range("coverage", ground.coverage, 0.0, 1.0)?;
                check_range("max_slope", ground.max_slope, 0.0, 90.0)?;
                check_lengths("tolerance", [ground.tolerance], 0.0)?;
                check_lengths("planarity", ground.planarity, 0.0)
            }
            Self::AnyOf(rules) if rules.is_empty() => Err("AnyOf needs at least one rule".into()),
            _ => Self::validate_all(rule.inner()),
        })
    }
}
