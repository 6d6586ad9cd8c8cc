use std::fs;

use gridwright_core::kit::faults;

use crate::kits::workshop::Workshop;

#[test]
fn each_kind_of_fault_is_found_on_its_line() {
    let kit = r#"[
        Piece(id: "floor", mount: Cell(), prefab: {"unity": "here.prefab", "unreal": "/Game/Floor.Floor"}),
        Piece(id: "bed", mount: Cell(), rules: [Not(Support(["flor"]))]),
        Piece(id: "across", mount: Edge(), model: Shapes([Box(size: (0.1, 1, 1))])),
        Piece(id: "aside", mount: Cell(), model: Shapes([Box(size: (1, 1, 1), at: (0.5, 0, 0.5))])),
        Piece(id: "huge", mount: Cell(), role: Floor, model: Shapes([Box(size: (4, 1, 4))])),
        Piece(id: "eaves", mount: Cell(), model: Shapes([Box(size: (1.4, 1, 1.4))])),
        Piece(id: "lost", mount: Free(), model: File(path: "lost.glb")),
        Piece(id: "scene", mount: Free(), prefab: {"godot": "res://gone.tscn"}),
        Piece(id: "floor", mount: Free()),
    ]"#;
    let shop = Workshop::new();
    for (path, text) in [("kits/kit.ron", kit), ("here.prefab", ""), ("project.godot", "")] {
        fs::write(shop.root.join(path), text).unwrap();
    }
    let mut found = faults(&shop.project());
    found.sort_by_key(|fault| fault.error.position);
    let lines: Vec<_> = found.iter().map(|fault| (fault.error.position.unwrap().0, fault.code)).collect();
    let misfit = "model_misfit";
    assert_eq!(
        lines,
        [
            (3, "unknown_family"),
            (4, misfit),
            (5, misfit),
            (6, misfit),
            (8, "bad_model"),
            (9, "missing_prefab"),
            (10, "duplicate_id")
        ]
    );
    assert!(found[0].error.cause.ends_with("did you mean \"floor\"?"));
}
