@group(2) @binding(0) var scene_depth: texture_multisampled_2d<f32>;
// Openness, and depth in metres.
@group(2) @binding(0) var estimates: texture_2d<f32>;

const TAPS = 10;
const RADIUS_IN_METRES = 0.8;
const STRENGTH = 1.5;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return screen_corner(index);
}

fn on_screen(pixel: vec2i) -> vec2i {
    return clamp(pixel, vec2i(0), vec2i(frame.viewport) - 1);
}

fn view_position(pixel: vec2i) -> vec3f {
    let depth = max(textureLoad(scene_depth, on_screen(pixel), 0).r, 1e-9);
    let ndc = (vec2f(pixel) + 0.5) / frame.viewport * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0);
    let position = frame.view_from_clip * vec4f(ndc, depth, 1.0);
    return position.xyz / position.w;
}

// The surface's direction along `step`, taken on the side that does not cross an edge.
fn tangent(pixel: vec2i, center: vec3f, step: vec2i) -> vec3f {
    let ahead = view_position(pixel + step) - center;
    let behind = center - view_position(pixel - step);
    let is_inside = all(on_screen(pixel + step) == pixel + step);
    let is_first = any(on_screen(pixel - step) != pixel - step);
    return select(behind, ahead, is_first || (is_inside && abs(ahead.z) < abs(behind.z)));
}

fn metres_per_pixel(depth: f32) -> f32 {
    return frame.pixel_size.x + frame.pixel_size.y * depth;
}

@fragment
fn estimate(@builtin(position) position: vec4f) -> @location(0) vec2f {
    let pixel = vec2i(position.xy);
    let center = view_position(pixel);
    if textureLoad(scene_depth, pixel, 0).r == 0.0 {
        return vec2f(1.0, -center.z);
    }
    let normal = normalize(cross(tangent(pixel, center, vec2i(0, 1)), tangent(pixel, center, vec2i(1, 0))));
    let pixel_size = metres_per_pixel(-center.z);
    let radius_in_pixels = min(RADIUS_IN_METRES / pixel_size, frame.viewport.y * 0.08);
    let radius = radius_in_pixels * pixel_size;

    let slot = f32((pixel.x & 3) + (pixel.y & 3) * 4);
    var direction = vec2f(cos(slot * GOLDEN_ANGLE), sin(slot * GOLDEN_ANGLE));
    var occlusion = 0.0;
    for (var tap = 0; tap < TAPS; tap++) {
        let reach = 1.0 + radius_in_pixels * (f32(tap) + slot / 16.0) / TAPS;
        let other = pixel + vec2i(round(direction * reach));
        let to_other = view_position(other) - center;
        let distance = length(to_other);
        // Depth layers make steps of under a pixel between coplanar surfaces, which must not count.
        let rise = (dot(to_other, normal) - pixel_size) / max(distance, 1e-6);
        let weight = saturate(2.0 - distance / radius * 1.4) * f32(all(on_screen(other) == other));
        occlusion += saturate(rise - 0.1) * weight;
        direction = next_on_spiral(direction);
    }
    return vec2f(max(1.0 - STRENGTH * occlusion / TAPS, 0.5), -center.z);
}

@fragment
fn darken(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let depth = textureLoad(estimates, pixel, 0).g;
    let tolerance = metres_per_pixel(depth) * 16.0;
    var sum = vec2f(0.0);
    for (var slot = 0; slot < 16; slot++) {
        let other = textureLoad(estimates, on_screen(pixel + vec2i(slot & 3, slot >> 2u) - 2), 0).rg;
        sum += vec2f(other.x, 1.0) * saturate(2.0 - 2.0 * abs(other.y - depth) / tolerance);
    }
    return vec4f(vec3f(sum.x / sum.y), 1.0);
}
