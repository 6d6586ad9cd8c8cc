// Shared by every pass. An "offset" is a position in world axes, measured from the eye.

struct Frame {
    clip_from_offset: mat4x4f,
    view_from_clip: mat4x4f,
    shadow_from_offset: array<mat4x4f, 3>,
    // The depth at which each cascade ends; w is the last of them.
    cascade_ends: vec4f,
    cascade_texels: vec4f,
    // w is 1 in perspective and 0 in orthographic views.
    eye: vec4f,
    forward: vec4f,
    to_sun: vec4f,
    sun: vec4f,
    sky: vec4f,
    ground: vec4f,
    background_top: vec4f,
    background_bottom: vec4f,
    grid_color: vec4f,
    grid_disc: vec4f,
    grid_cell: vec2f,
    viewport: vec2f,
    // Metres at the eye, and for each metre of depth.
    pixel_size: vec2f,
    // What one layer does to clip depth: a share of it, and a constant.
    layer_step: vec2f,
    // The bits of an 8 by 8 tile in x and y; z is 1 if it takes the place of the stripes.
    pattern: vec4u,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(0) var surface_texture: texture_2d<f32>;
@group(1) @binding(1) var surface_sampler: sampler;
@group(2) @binding(0) var shadow_maps: texture_depth_2d_array;
@group(2) @binding(1) var shadow_sampler: sampler_comparison;

override TEXTURED: bool;
override MASKED: bool;
override BLENDED: bool;
override STRIPED: bool;
override OCCLUDED: bool;

// Layers above those of the scene. A ghost's is high enough to clear a different simplification of its mesh.
const GRID_LAYER = 8.0;
const QUAD_LAYER = 10.0;
const GHOST_LAYER = 24.0;
const MASK_CUTOFF = 1.0 / 256.0;
const GOLDEN_ANGLE = 2.399963;

struct Vertex {
    @location(0) position: vec3f,
    // w is 1 for unlit surfaces.
    @location(1) normal: vec4f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
}

struct Instance {
    @location(4) x_axis: vec3f,
    @location(5) y_axis: vec3f,
    @location(6) z_axis: vec3f,
    @location(7) origin: vec3f,
    @location(8) style: vec4f,
}

fn offset_of(vertex: Vertex, instance: Instance) -> vec3f {
    let turned = mat3x3f(instance.x_axis, instance.y_axis, instance.z_axis) * vertex.position;
    return turned + (instance.origin - frame.eye.xyz);
}

// The cofactor matrix is right for any scale, except that mirroring reverses it.
fn normal_of(vertex: Vertex, instance: Instance) -> vec3f {
    let x = cross(instance.y_axis, instance.z_axis);
    let cofactors = mat3x3f(x, cross(instance.z_axis, instance.x_axis), cross(instance.x_axis, instance.y_axis));
    return normalize(cofactors * vertex.normal.xyz) * select(1.0, -1.0, dot(x, instance.x_axis) < 0.0);
}

fn layer_of(instance: Instance) -> f32 {
    return instance.style.x * 255.0;
}

// A layer changes depth alone, so nothing moves on screen.
fn project(offset: vec3f, layer: f32) -> vec4f {
    let clip = frame.clip_from_offset * vec4f(offset, 1.0);
    return vec4f(clip.xy, clip.z + layer * (clip.z * frame.layer_step.x + frame.layer_step.y), clip.w);
}

fn to_eye(offset: vec3f) -> vec3f {
    return normalize(mix(-frame.forward.xyz, -offset, frame.eye.w));
}

// One triangle that covers the screen, infinitely far away.
fn screen_corner(index: u32) -> vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

// A fit in square roots, within half a step of the sRGB curve and much cheaper than `pow` in software.
fn encode_srgb(linear: vec3f) -> vec3f {
    let color = saturate(linear);
    let half = sqrt(color);
    let quarter = sqrt(half);
    let curve = -0.050382 * color + 0.819703 * half + 0.310221 * quarter - 0.079541;
    return select(curve, color * 12.92, color < vec3f(0.0031308));
}

fn albedo_of(color: vec4f, uv: vec2f) -> vec4f {
    var albedo = color;
    if TEXTURED {
        albedo *= textureSample(surface_texture, surface_sampler, uv);
    }
    return albedo;
}

fn irradiance(normal: vec3f, sunlit: f32) -> vec3f {
    // The tilt along X tells apart the two sides of a box that the sun does not reach.
    let ambient = mix(frame.ground.rgb, frame.sky.rgb, normal.y * 0.5 + 0.5) * (1.0 + 0.24 * normal.x);
    return ambient + frame.sun.rgb * (max(dot(normal, frame.to_sun.xyz), 0.0) * sunlit);
}

// How much of the sun reaches a point, from 0 to 1.
fn sunlight(offset: vec3f, normal: vec3f) -> f32 {
    const TAPS = 12;
    const RADIUS_IN_TEXELS = 2.2;
    let depth = dot(offset, frame.forward.xyz);
    let reach = frame.cascade_ends.w;
    if depth >= reach || dot(normal, frame.to_sun.xyz) <= 0.0 {
        return 1.0;
    }
    var cascade = 0;
    if depth > frame.cascade_ends.x {
        cascade = select(1, 2, depth > frame.cascade_ends.y);
    }
    let lifted = offset + normal * (frame.cascade_texels[cascade] * RADIUS_IN_TEXELS);
    let clip = frame.shadow_from_offset[cascade] * vec4f(lifted, 1.0);
    let center = clip.xy * vec2f(0.5, -0.5) + 0.5;
    let radius = RADIUS_IN_TEXELS / f32(textureDimensions(shadow_maps).x);
    var direction = vec2f(1.0, 0.0);
    var lit = 0.0;
    for (var tap = 0; tap < TAPS; tap++) {
        let uv = center + direction * (radius * sqrt((f32(tap) + 0.5) / TAPS));
        lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, cascade, max(clip.z, 0.0));
        direction = next_on_spiral(direction);
    }
    return mix(lit / TAPS, 1.0, saturate((depth / reach - 0.8) * 5.0));
}

fn next_on_spiral(direction: vec2f) -> vec2f {
    return direction * cos(GOLDEN_ANGLE) + vec2f(-direction.y, direction.x) * sin(GOLDEN_ANGLE);
}

// 1 on a stripe and 0 between two.
fn stripe(pixel: vec2f) -> f32 {
    let period = max(12.0, frame.viewport.y / 64.0);
    if frame.pattern.z == 1u {
        let square = vec2u(pixel / round(period / 6.0)) % 8u;
        return f32((select(frame.pattern.x, frame.pattern.y, square.y >= 4u) >> (square.y % 4u * 8u + square.x)) & 1u);
    }
    return saturate((abs(fract((pixel.x + pixel.y) / period) - 0.5) - 0.25) * period * 0.7 + 0.5);
}

// An overlay's pixel, from gamma-encoded colour with straight alpha.
fn overlay_pixel(color: vec3f, alpha: f32) -> vec4f {
    return vec4f(color, 1.0) * (alpha * select(1.0, 0.25, OCCLUDED));
}

