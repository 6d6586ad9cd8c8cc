struct Point {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) alpha: f32,
}

@vertex
fn vertex(vertex: Vertex, instance: Instance) -> Point {
    return Point(project(offset_of(vertex, instance), 0.0), vertex.uv, vertex.color.a);
}

// Only masked surfaces have a fragment stage.
@fragment
fn fragment(in: Point) {
    if albedo_of(vec4f(in.alpha), in.uv).a < MASK_CUTOFF {
        discard;
    }
}
