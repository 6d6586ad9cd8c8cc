struct Quad {
    @location(0) first: vec3f,
    @location(1) second: vec3f,
    @location(2) third: vec3f,
    @location(3) fourth: vec3f,
    @location(4) color: vec4f,
    @location(5) striped: f32,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) color: vec4f,
    @location(1) @interpolate(flat) striped: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Point {
    let is_odd = (index & 1u) == 1u;
    let corner = select(select(quad.first, quad.second, is_odd), select(quad.fourth, quad.third, is_odd), index >= 2u);
    return Point(project(corner - frame.eye.xyz, QUAD_LAYER), quad.color, quad.striped);
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    return overlay_pixel(in.color.rgb, in.color.a * (1.0 - 0.75 * in.striped * (1.0 - stripe(in.clip.xy))));
}
