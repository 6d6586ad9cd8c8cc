struct Point {
    @builtin(position) clip: vec4f,
    // w is how much of the picture this colour replaces: all on a side, and some on a wall's top at a slant.
    @location(0) @interpolate(flat) side: vec4f,
    // w scales the picture's coverage: gaps between tall things close up when seen at a slant.
    @location(1) @interpolate(flat) normal: vec4f,
    @location(2) uv: vec2f,
    @location(3) offset: vec3f,
}

@vertex
fn vertex(vertex: Vertex, instance: Instance) -> Point {
    let offset = offset_of(vertex, instance);
    let steepness = abs(to_eye(offset).y);
    let is_fence = vertex.uv.x < -0.5;
    let side = vec4f(vertex.color.rgb, select(vertex.color.a * (1.0 - vertex.normal.y * steepness), 1.0, is_fence));
    let normal = vec4f(vertex.normal.xyz, mix(1.0, 1.0 / max(steepness, 0.25), vertex.normal.w));
    return Point(project(offset, layer_of(instance)), side, normal, vertex.uv, offset);
}

fn shade(in: Point, picture: vec4f, sunlit: f32) -> vec4f {
    let albedo = mix(picture, in.side, in.side.w);
    if albedo.a < 0.02 {
        discard;
    }
    return vec4f(encode_srgb(albedo.rgb * irradiance(in.normal.xyz, sunlit)), 1.0) * saturate(albedo.a * in.normal.w);
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    return shade(in, albedo_of(vec4f(1.0), in.uv), 1.0);
}

@fragment
fn fragment_shadowed(in: Point) -> @location(0) vec4f {
    return shade(in, albedo_of(vec4f(1.0), in.uv), sunlight(in.offset, in.normal.xyz));
}
