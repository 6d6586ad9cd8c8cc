struct Lit {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn vertex_lit(vertex: Vertex, instance: Instance) -> Lit {
    let light = mix(irradiance(normal_of(vertex, instance), 1.0), vec3f(1.0), vertex.normal.w);
    return Lit(project(offset_of(vertex, instance), layer_of(instance)), encode_srgb(vertex.color.rgb * light));
}

@fragment
fn fragment_lit(in: Lit) -> @location(0) vec4f {
    return vec4f(in.color, 1.0);
}

// Centroids, because multisampling would otherwise read beyond the edge of a thin triangle.
struct Point {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) color: vec4f,
    @location(1) @interpolate(perspective, centroid) normal: vec4f,
    @location(2) uv: vec2f,
    @location(3) @interpolate(perspective, centroid) offset: vec3f,
}

@vertex
fn vertex(vertex: Vertex, instance: Instance) -> Point {
    let offset = offset_of(vertex, instance);
    let normal = vec4f(normal_of(vertex, instance), vertex.normal.w);
    return Point(project(offset, layer_of(instance)), vertex.color, normal, vertex.uv, offset);
}

fn facing_normal(in: Point, is_front: bool) -> vec3f {
    return normalize(in.normal.xyz) * select(-1.0, 1.0, is_front);
}

fn shade(in: Point, albedo: vec4f, light: vec3f) -> vec4f {
    if MASKED && albedo.a < MASK_CUTOFF {
        discard;
    }
    let color = encode_srgb(albedo.rgb * mix(light, vec3f(1.0), in.normal.w));
    return vec4f(color, 1.0) * select(1.0, albedo.a, BLENDED);
}

@fragment
fn fragment(in: Point, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return shade(in, albedo_of(in.color, in.uv), irradiance(facing_normal(in, is_front), 1.0));
}

@fragment
fn fragment_shadowed(in: Point, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let albedo = albedo_of(in.color, in.uv);
    let normal = facing_normal(in, is_front);
    return shade(in, albedo, irradiance(normal, sunlight(in.offset, normal)));
}

struct FlatPoint {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
    @location(2) @interpolate(flat) tint: vec4f,
}

// Over terrain in the same plane, and under pieces.
const FLAT_LAYER = 4.5;

@vertex
fn vertex_flat(vertex: Vertex, instance: Instance) -> FlatPoint {
    return FlatPoint(project(offset_of(vertex, instance), FLAT_LAYER), vertex.color, vertex.uv, instance.style);
}

@fragment
fn fragment_flat(in: FlatPoint) -> @location(0) vec4f {
    let albedo = albedo_of(in.color, in.uv);
    return vec4f(encode_srgb(albedo.rgb) * in.tint.rgb, 1.0) * (albedo.a * in.tint.a);
}
