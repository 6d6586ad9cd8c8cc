use serde_json::{Value, json};

use crate::desk::Desk;

const ADD: [&str; 4] = ["kit", "add", "game", "Navette spatiale"];

fn listed(desk: &Desk, id: &str) -> Value {
    let list: Value = serde_json::from_str(&desk.run(&["kit", "list", "game", "--json"]).1).unwrap();
    list["pieces"].as_array().unwrap().iter().find(|piece| piece["id"] == id).unwrap().clone()
}

#[test]
fn a_folder_becomes_a_kit_that_passes_check() {
    let desk = Desk::new();
    let (status, guesses) = desk.run(&[&ADD[..], &["--dry-run"]].concat());
    assert!(status == 0 && guesses.contains("Would add 3 pieces") && !desk.path("game/kits/Navette spatiale").exists());
    let (status, report) = desk.run(&ADD);
    assert!(status == 0 && report.contains("3 m cells, 2.5 m storeys"), "{report}");
    let wall = listed(&desk, "Bulkhead");
    assert_eq!((&wall["mount"], &wall["triangles"]), (&json!("Edge"), &json!(12)));
    assert_eq!(wall["bounds"], json!([[-1.5, 0.0, -0.2], [1.5, 2.5, 0.0]]));
    assert_eq!(desk.run(&["check", "game"]).0, 0);
    assert!(desk.run(&ADD).1.starts_with("Nothing to add"));
}

#[test]
fn a_kit_of_another_size_can_be_scaled() {
    let desk = Desk::new();
    desk.write("game/kits/own.ron", r#"[Piece(id: "own", mount: Free())]"#);
    assert!(desk.run(&[&ADD[..], &["--dry-run"]].concat()).1.contains("--scale fit"));
    assert_eq!(desk.run(&[&ADD[..], &["--scale", "0"]].concat()).0, 2);
    assert_eq!(desk.run(&[&ADD[..], &["--scale", "fit"]].concat()).0, 0);
    assert_eq!(listed(&desk, "Deck")["bounds"][0], json!([-0.5, 0.0, -0.5]));
}

#[test]
fn check_reports_kit_faults_and_a_broken_kit_stops_an_import() {
    let desk = Desk::new();
    desk.write("game/kits/own.ron", r#"[Piece(id: "own", mount: Edge(), snaps_with: ["nothing"])]"#);
    let (status, report) = desk.run(&["check", "game"]);
    assert!(status == 1 && report.contains("kits/own.ron:1") && report.contains("[unknown_family]"), "{report}");
    desk.write("game/kits/own.ron", "[Piece(");
    assert_eq!((desk.run(&ADD).0, desk.run(&["kit", "list", "game"]).0), (2, 2));
}
