@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return screen_corner(index);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    // Less than half a step of noise hides the bands of a dark gradient and leaves a flat colour exact.
    let dither = (fract(dot(pixel.xy, vec2f(0.754878, 0.569840))) - 0.5) * (0.9 / 255.0);
    return vec4f(mix(frame.background_top.rgb, frame.background_bottom.rgb, pixel.y / frame.viewport.y) + dither, 1.0);
}
