use gridwright_render::wgpu::naga;

#[test]
fn every_shader_validates_without_optional_capabilities() {
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    for (name, source) in gridwright_render::shader_sources() {
        let module = naga::front::wgsl::parse_str(&source)
            .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&source)));
        if let Err(error) = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module) {
            panic!("{name}: {}", error.emit_to_string(&source));
        }
        assert!(!module.entry_points.is_empty(), "{name} has no entry point");
    }
}
