//! The project file, `gridwright.ron`.

use serde::{Deserialize, Serialize};

use super::{Attachment, CornerHosts, ExportTarget, Forbid, Rule, check_lengths, check_range};
use crate::grid::{CellSize, Grid};

/// What a project file holds: the grid, the kit folders, and what applies to every piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Project", default, deny_unknown_fields)]
pub struct ProjectSpec {
    pub version: u32,
    pub cell_size: CellSize,
    pub storey_height: f32,
    pub height_step: f32,
    /// How far apart face bands are; half a storey if not given.
    pub band_height: Option<f32>,
    /// Folders of kit files, from the project's folder.
    pub kits: Vec<String>,
    pub attachment: Attachment,
    pub corner_hosts: CornerHosts,
    pub forbid: Vec<Forbid>,
    pub rules: Vec<Rule>,
    pub terrain_under_pieces: TerrainUnderPieces,
    /// The most cells that one drag may cover.
    pub cell_limit: u64,
    /// What `gridwright export PROJECT` writes.
    pub exports: Vec<ExportTarget>,
}

/// Whether terrain may be changed where a piece stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TerrainUnderPieces {
    Allow,
    Refuse,
}

impl Default for ProjectSpec {
    fn default() -> Self {
        let Grid { cell_size, storey_height, height_step } = Grid::default();
        Self {
            version: Self::VERSION,
            cell_size,
            storey_height,
            height_step,
            band_height: None,
            kits: vec!["kits".into()],
            attachment: Attachment::Required,
            corner_hosts: CornerHosts::TwoOrthogonal,
            forbid: Vec::new(),
            rules: Vec::new(),
            terrain_under_pieces: TerrainUnderPieces::Allow,
            cell_limit: 1 << 22,
            exports: Vec::new(),
        }
    }
}

impl ProjectSpec {
    pub const VERSION: u32 = 1;

    pub fn grid(&self) -> Grid {
        Grid { cell_size: self.cell_size, storey_height: self.storey_height, height_step: self.height_step }
    }

    pub fn validate(&self) -> Result<(), String> {
        if self.version > Self::VERSION {
            return Err(format!("it is a version {} project; update Gridwright to open it", self.version));
        }
        self.grid().validate()?;
        check_lengths("band_height", self.band_height, 0.0)?;
        check_range("cell_limit", self.cell_limit, 1, 1 << 26)?;
        Rule::validate_all(&self.rules)
    }
}
