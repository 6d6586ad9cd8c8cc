struct Line {
    @location(0) start: vec3f,
    @location(1) end: vec3f,
    @location(2) color: vec4f,
    @location(3) width: f32,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) color: vec4f,
    // The middle as an equation in pixels, which clipping cannot distort; w is the distance where coverage ends.
    @location(1) @interpolate(flat) middle: vec4f,
}

// Pulls an end that is behind the near plane onto it, since it has no place on screen otherwise.
fn in_front(end: vec4f, other: vec4f) -> vec4f {
    let margin = end.w * 0.99 - end.z;
    let other_margin = other.w * 0.99 - other.z;
    if margin < 0.0 && other_margin > 0.0 {
        return mix(end, other, margin / (margin - other_margin));
    }
    return end;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, line: Line) -> Point {
    // A wider line needs more lift, or one rim would sink into the surface that it lies on.
    let layer = GHOST_LAYER + line.width * 10.0;
    let raw_start = project(line.start - frame.eye.xyz, layer);
    let raw_end = project(line.end - frame.eye.xyz, layer);
    let start = in_front(raw_start, raw_end);
    let end = in_front(raw_end, raw_start);

    let span = (end.xy / end.w - start.xy / start.w) * frame.viewport;
    let along = select(vec2f(1.0, 0.0), normalize(span), dot(span, span) > 1e-8);
    let side = vec2f(f32(index >> 1u), f32(index & 1u)) * 2.0 - 1.0;
    let reach = line.width * 0.5 + 0.5;
    let pixels = along * (side.x * line.width * 0.5) + vec2f(-along.y, along.x) * (side.y * reach);
    let clip = select(start, end, index >= 2u);
    let farther = select(start, end, end.w > start.w);
    let anchor = (farther.xy / farther.w * vec2f(0.5, -0.5) + 0.5) * frame.viewport;
    let middle = vec4f(along.yx, -dot(along.yx, anchor), reach);
    return Point(clip + vec4f(pixels * 2.0 / frame.viewport * clip.w, 0.0, 0.0), line.color, middle);
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    let distance = abs(dot(in.middle.xy, in.clip.xy) + in.middle.z);
    return overlay_pixel(in.color.rgb, in.color.a * saturate(in.middle.w - distance));
}
