//! The commands, run as a script or a team's CI would: with no display.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::program::{finish, gridwright, project, run};

const LEVEL: &str = "levels/main.level.ron";

fn read(folder: &TempDir, path: &str) -> String {
    fs::read_to_string(folder.path().join(path)).unwrap()
}

#[test]
fn a_refusal_saves_nothing_unless_told_to_keep_going() {
    let folder = project("");
    let empty = read(&folder, LEVEL);
    let script = r#"[Fill(piece: "floor", shape: Line, from: (0, 0), to: (1, 0)), Place(piece: "bed", at: Cell(0, 0)), Info(at: (1, 0))]"#;
    fs::write(folder.path().join("s.ron"), script).unwrap();
    let stopped = run(&folder, &format!("apply {LEVEL} s.ron"));
    assert_eq!((stopped.code, read(&folder, LEVEL)), (1, empty));
    assert!(
        stopped.out.contains("Bed needs a floor under all of it [no_support]")
            && stopped.err.contains("nothing was saved")
    );

    let kept = run(&folder, &format!("apply {LEVEL} s.ron --keep-going --json"));
    let lines: Vec<Value> = kept.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((kept.code, &lines[0]["accepted"], &lines[1]["refused"]), (1, &2.into(), &1.into()));
    assert_eq!(
        (&lines[1]["refusals"][0]["code"], &lines[1]["refusals"][0]["cells"]),
        (&"no_support".into(), &serde_json::json!([[0, 1]]))
    );
    assert_eq!((&lines[2]["terrain"], &lines[2]["pieces"][0]["piece"]), (&Value::Null, &"floor".into()));
    assert_eq!(read(&folder, LEVEL).matches("Cell(\"floor\"").count(), 2);
}

#[test]
fn a_json_script_is_checked_and_exported() {
    let folder = project("");
    let script = r#"[{"Place": {"piece": "bed", "at": {"Cell": [2, 4]}, "yaw": 90, "name": "guest", "force": true}}]"#;
    fs::write(folder.path().join("s.JSON"), script).unwrap();
    assert_eq!(run(&folder, &format!("apply {LEVEL} s.JSON")).code, 0);
    for target in [LEVEL, "."] {
        let checked = run(&folder, &format!("check {target} --json"));
        let problem = &serde_json::from_str::<Value>(&checked.out).unwrap()["problems"][0];
        assert_eq!((checked.code, &problem["code"], &problem["file"]), (1, &"no_support".into(), &LEVEL.into()));
    }
    assert_eq!(run(&folder, &format!("export {LEVEL} -o out.json")).code, 0);
    let piece = &serde_json::from_str::<Value>(&read(&folder, "out.json")).unwrap()["pieces"][0];
    assert_eq!((&piece["name"], &piece["translation"]), (&"guest".into(), &serde_json::json!([6.0, 0.0, 9.0])));
}

#[test]
fn every_sample_passes_check() {
    for name in gridwright::starter::sample_names() {
        let checked = run(&project(&format!("--sample {name}")), "check .");
        assert_eq!((checked.code, checked.out.as_str()), (0, "No problems\n"), "{name}");
    }
}

#[test]
fn render_draws_the_level_and_times_frames() {
    let folder = project("--sample village");
    let drawn = run(&folder, &format!("render {LEVEL} -o out.png --size 160x90 --quality low --frames 2 --json"));
    assert!(serde_json::from_str::<Value>(&drawn.out).unwrap()["median_ms"].as_f64().unwrap() > 0.0);
    let picture = image::open(folder.path().join("out.png")).unwrap().to_rgb8();
    assert_eq!(picture.dimensions(), (160, 90));
    assert_ne!(picture.get_pixel(80, 45), picture.get_pixel(0, 45), "the level is in the middle");
}

#[test]
fn bad_input_exits_2_and_names_the_cause() {
    let folder = project("--empty");
    fs::write(folder.path().join("typo.ron"), "[\n  Plaec(piece: \"x\"),\n]").unwrap();
    let cases = [
        ("new .", "gridwright.ron: it is there already"),
        ("apply nowhere.level.ron typo.ron", "nowhere.level.ron: there is no such file"),
        ("apply levels/main.level.ron typo.ron", "typo.ron:2:3: unknown name `Plaec`; did you mean `Place`?"),
        ("export levels/main.level.ron -o out.fbx", "out.fbx"),
        ("render levels/main.level.ron -o out.png --size 0x9", "such as 1280x720"),
        ("check ..", "it is in no project"),
    ];
    for (arguments, cause) in cases {
        let ran = run(&folder, arguments);
        assert!(ran.code == 2 && ran.err.contains(cause), "{arguments}: {}", ran.err);
    }
    fs::write(folder.path().join("kits/cut.ron"), "[Piece(id: \"a\",").unwrap();
    let broken = run(&folder, &format!("export {LEVEL} -o out.json"));
    assert!(broken.code == 2 && broken.err.contains("cut.ron:1:"), "{}", broken.err);
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_or_adapter_it_says_what_to_do() {
    let folder = project("--empty");
    let window = run(&folder, "");
    assert!(window.code == 2 && window.err.contains("there is no display"), "{}", window.err);
    let without_adapter = |arguments: &str| finish(gridwright(folder.path(), arguments).env("WGPU_BACKEND", "metal"));
    let render = without_adapter(&format!("render {LEVEL} -o out.png"));
    assert!(render.code == 2 && render.err.contains("mesa-vulkan-drivers"), "{}", render.err);
    assert_eq!(without_adapter(&format!("export {LEVEL} -o out.json")).code, 0);
}
