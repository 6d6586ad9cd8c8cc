const X_AXIS_COLOR = vec3f(0.90, 0.36, 0.38);
const Z_AXIS_COLOR = vec3f(0.31, 0.61, 0.98);

struct Point {
    @builtin(position) clip: vec4f,
    // The position in cells, then on the unit disc.
    @location(0) place: vec4f,
}

fn quad_corner(index: u32) -> Point {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let offset = frame.grid_disc.xyz + vec3f(corner.x, 0.0, corner.y) * frame.grid_disc.w;
    return Point(project(offset, GRID_LAYER), vec4f((offset.xz + frame.eye.xz) / frame.grid_cell, corner));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Point {
    return quad_corner(index);
}

// Infinitely far, so that it does not hang over a valley.
@vertex
fn vertex_behind(@builtin(vertex_index) index: u32) -> Point {
    let corner = quad_corner(index);
    return Point(vec4f(corner.clip.xy, 0.0, corner.clip.w), corner.place);
}

@vertex
fn vertex_on_ground(vertex: Vertex, instance: Instance) -> Point {
    let offset = offset_of(vertex, instance);
    // A cliff lies wholly on one line, so it is put where the grid has faded out.
    let is_cliff = normal_of(vertex, instance).y < 0.02;
    let on_disc = select((offset.xz - frame.grid_disc.xz) / frame.grid_disc.w, vec2f(2.0), is_cliff);
    return Point(project(offset, GRID_LAYER), vec4f((offset.xz + frame.eye.xz) / frame.grid_cell, on_disc));
}

// Coverage of the lines at whole numbers. They fade before they are dense enough to shimmer.
fn lines(position: vec2f, spacing_in_pixels: vec2f) -> f32 {
    let distance = abs(fract(position + 0.5) - 0.5) * spacing_in_pixels;
    let coverage = saturate(1.0 - distance) * saturate((spacing_in_pixels - 3.0) / 9.0);
    return max(coverage.x, coverage.y);
}

fn shade(in: Point, line_color: vec3f, opacity: f32) -> vec4f {
    let cell = in.place.xy;
    let across = dpdx(cell);
    let down = dpdy(cell);
    let spacing = inverseSqrt(across * across + down * down + 1e-12);
    let strength = max(lines(cell, spacing) * 0.45, lines(cell / 8.0, spacing * 8.0));
    var color = vec4f(line_color, 1.0) * min(strength * opacity, 1.0);
    let on_axis = saturate(1.25 - abs(cell) * spacing) * min(frame.grid_color.a * 2.5, 0.8);
    color = mix(color, vec4f(Z_AXIS_COLOR, 1.0), on_axis.x);
    color = mix(color, vec4f(X_AXIS_COLOR, 1.0), on_axis.y);
    let fade = saturate(1.0 - dot(in.place.zw, in.place.zw));
    return color * (fade * fade * fade);
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    return shade(in, frame.grid_color.rgb, frame.grid_color.a);
}

// Lit ground is brighter than either theme's sky, so its lines are always dark.
@fragment
fn fragment_on_ground(in: Point) -> @location(0) vec4f {
    return shade(in, vec3f(0.0), frame.grid_color.a * 1.3);
}
