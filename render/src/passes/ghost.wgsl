struct Point {
    // The depth step and the colour step must agree exactly.
    @builtin(position) @invariant clip: vec4f,
    @location(0) color: vec4f,
    @location(1) @interpolate(flat) tint: vec4f,
    @location(2) uv: vec2f,
    @location(3) brightness: f32,
}

@vertex
fn vertex(vertex: Vertex, instance: Instance) -> Point {
    let offset = offset_of(vertex, instance);
    let brightness = 0.3 + 0.75 * irradiance(normal_of(vertex, instance), 1.0).g;
    // Ghosts of two tints that share a surface would speckle, so the redder lies on top.
    let layer = GHOST_LAYER + 5.0 + 5.0 * (instance.style.r - instance.style.g);
    return Point(project(offset, layer), vertex.color, instance.style, vertex.uv, brightness);
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    let albedo = albedo_of(in.color, in.uv);
    if MASKED && albedo.a < MASK_CUTOFF {
        discard;
    }
    var color = saturate(mix(encode_srgb(albedo.rgb), in.tint.rgb, 0.7) * in.brightness);
    var alpha = in.tint.a;
    if STRIPED {
        let on = stripe(in.clip.xy);
        color = mix(color * 0.6, mix(color, in.tint.rgb, 0.5), on);
        alpha = saturate(alpha * mix(0.8, 1.25, on));
    }
    return overlay_pixel(color, alpha);
}
