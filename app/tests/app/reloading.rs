//! Definitions that change on disk while the editor runs.

use std::fs;

use crate::driver::Driver;

fn kit(size: u32) -> String {
    format!("[\n    Piece(id: \"plinth\", mount: Cell(size: ({size}, 1))),\n]\n")
}

fn plinth_size(editor: &Driver) -> Option<i32> {
    Some(editor.editor().level.project.catalog().piece("plinth".into())?.cell_mount()?.size.x)
}

#[test]
fn reload_follows_every_way_of_writing_a_file() {
    let mut editor = Driver::new();
    let (folder, file) = (editor.in_project("kits/new"), editor.in_project("kits/new/extra.ron"));
    let in_new_folder = |text: String| fs::create_dir_all(&folder).and_then(|()| fs::write(&file, text));
    type Write<'a> = &'a dyn Fn(String) -> std::io::Result<()>;
    let ways: [(&str, Write); 6] = [
        ("a new folder", &in_new_folder),
        ("a write", &|text| fs::write(&file, text)),
        ("a rename over it", &|text| {
            fs::write(folder.join("extra.tmp"), text).and_then(|()| fs::rename(folder.join("extra.tmp"), &file))
        }),
        ("delete, then create", &|text| fs::remove_file(&file).and_then(|()| fs::write(&file, text))),
        ("a branch switch", &|text| fs::remove_dir_all(folder.parent().unwrap()).and_then(|()| in_new_folder(text))),
        ("a write after that", &|text| fs::write(&file, text)),
    ];
    for (size, (way, write)) in (1..).zip(ways) {
        write(kit(size)).unwrap();
        editor.wait_for(way, |editor| plinth_size(editor) == Some(size as i32));
    }
}

#[test]
fn a_change_says_what_it_did_and_a_broken_file_keeps_the_last_good_version() {
    let mut editor = Driver::new();
    let file = editor.in_project("kits/extra.ron");
    fs::write(&file, kit(1)).unwrap();
    editor.wait_for("the new kit", |editor| plinth_size(editor).is_some());
    editor.script(r#"Fill(piece: "plinth", shape: Line, from: (0, 0), to: (2, 0))"#);
    let built = editor.text();

    fs::write(&file, kit(2)).unwrap();
    editor.wait_for("the notice", |editor| editor.last_logged() == "Reloaded Plinth: 3 pieces now overlap");
    fs::write(&file, kit(2).replace("mount", "muont")).unwrap();
    editor.wait_for("the fault", |editor| editor.shows("extra.ron:2:25: unknown field `muont`; did you mean `mount`?"));
    assert_eq!(plinth_size(&editor), Some(2));
    fs::write(&file, kit(1)).unwrap();
    editor.wait_for("the all clear", |editor| editor.last_logged() == "Reloaded Plinth: 3 problems cleared");
    assert_eq!((editor.text(), editor.editor().level.faults.len()), (built, 0));
}

#[test]
fn a_missing_model_is_named_and_shows_when_it_arrives() {
    let mut editor = Driver::new();
    fs::write(
        editor.in_project("kits/extra.ron"),
        r#"[Piece(id: "sail", mount: Cell(), model: File(path: "sail.obj"))]"#,
    )
    .unwrap();
    editor.wait_for("the fault", |editor| editor.shows("sail.obj"));
    fs::write(editor.in_project("kits/sail.obj"), "v 0 0 0\nv 1 0 0\nv 0 7 0\nf 1 2 3\n").unwrap();
    let height = |editor: &Driver| editor.editor().level.project.catalog().piece("sail".into()).unwrap().solid().max.y;
    editor.wait_for("the model", |editor| height(editor) == 7.0 && editor.editor().level.faults.is_empty());
}
