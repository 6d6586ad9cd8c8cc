//! A designer's hands on a workbench, without a window. Points are in metres.

use gridwright_core::document::{Document, Report};
use gridwright_core::glam::{Vec3, vec3};
use gridwright_core::grid::Slot;
use gridwright_core::plan::Command;
use gridwright_core::ray::Ray;
use gridwright_core::tools::{Adjustment, Event, Keys, Mode, Pointer, Workbench};

use crate::fixture::built;

pub const SHIFT: Keys = Keys { shift: true, ctrl: false, force: false };
pub const CTRL_SHIFT: Keys = Keys { ctrl: true, ..SHIFT };

pub struct Hands {
    pub document: Document,
    pub bench: Workbench,
    pub keys: Keys,
    /// From the point under the cursor to the camera.
    pub eye: Vec3,
}

/// A point on the ground.
pub fn at(x: f32, z: f32) -> Vec3 {
    vec3(x, 0.0, z)
}

impl Hands {
    /// Looking straight down on a level that these commands built.
    pub fn over(commands: &str) -> Self {
        Self::on(built(commands))
    }

    pub fn on(document: Document) -> Self {
        Self { document, bench: Workbench::default(), keys: Keys::default(), eye: Vec3::Y * 20.0 }
    }

    pub fn in_mode(mut self, mode: Mode) -> Self {
        self.bench.set_mode(mode);
        self
    }

    pub fn holding(mut self, piece: &str) -> Self {
        self.bench.choose_piece(piece.into());
        self
    }

    pub fn seen_from_the_south(self) -> Self {
        Self { eye: vec3(0.0, 4.0, 10.0), ..self }
    }

    pub fn send(&mut self, event: Event, point: Vec3) -> Option<Report> {
        let pointer = Pointer { ray: Ray::new(point + self.eye, -self.eye), keys: self.keys };
        let mut report = self.bench.handle(&mut self.document, event, pointer);
        while self.bench.is_busy() {
            report = report.or(self.bench.resume(&mut self.document));
        }
        report
    }

    pub fn hover(&mut self, point: Vec3) {
        assert_eq!(self.send(Event::Move, point), None);
    }

    pub fn click(&mut self, point: Vec3) -> Option<Report> {
        self.drag(point, point)
    }

    pub fn drag(&mut self, from: Vec3, to: Vec3) -> Option<Report> {
        let events = [(Event::Move, from), (Event::Press, from), (Event::Move, to), (Event::Release, to)];
        events.into_iter().filter_map(|(event, point)| self.send(event, point)).last()
    }

    pub fn press_key(&mut self, adjustment: Adjustment) {
        self.bench.adjust(adjustment, self.document.view());
    }

    /// The slot that a click would place on.
    pub fn aim(&mut self, point: Vec3) -> Slot {
        self.hover(point);
        match self.bench.plan().map(|plan| plan.command()) {
            Some(Command::Place(place)) => place.at,
            other => panic!("expected a placing at {point}, not {other:?}"),
        }
    }

    /// Shakes the cursor about a point, by up to 4 cm in each direction, and returns the one slot that it settles on.
    #[track_caller]
    pub fn steady_aim(&mut self, point: Vec3) -> Slot {
        let mut rng = fastrand::Rng::with_seed(7);
        let shaken = (0..80).map(|_| point + (vec3(rng.f32(), rng.f32(), rng.f32()) - 0.5) * 0.08);
        let mut slots: Vec<Slot> = shaken.map(|point| self.aim(point)).collect();
        slots.dedup();
        assert!(slots.len() <= 2, "the aim at {point} flickers: {:?}", &slots[..3]);
        slots[slots.len() - 1]
    }
}
