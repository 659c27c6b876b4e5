#version 330 core
// A rounded box with an edge, and a ring around it if it is the selected one.

in vec2 point;
flat in vec2 half_size;
flat in float radius, edge_width, dashed, ring;
flat in vec4 fill;
flat in vec3 edge, ring_colour;

uniform float unit;

out vec4 colour;

void main() {
  vec2 beyond = abs(point) - half_size + radius;
  float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;

  bool is_round = radius >= half_size.x;
  float along = is_round ? atan(point.y, point.x) * round(radius / (1.3 * unit)) / 6.2832
                         : (beyond.x > beyond.y ? point.y : point.x) / (8.0 * unit) + 0.3;
  float on_edge = edge_width > 0.0 ? clamp(outside + edge_width + 0.5, 0.0, 1.0) : 0.0;
  on_edge *= 1.0 - dashed * step(0.6, fract(along));

  // Premultiplied until the end, so that a clear fill does not tint its edge.
  vec4 paint = mix(vec4(fill.rgb * fill.a, fill.a), vec4(edge, 1.0), on_edge);
  paint *= clamp(0.5 - outside, 0.0, 1.0);
  if (ring > 0.0) {
    paint = mix(paint, vec4(ring_colour, 1.0), clamp(0.5 + ring / 2.0 - abs(outside - 1.25 * ring), 0.0, 1.0));
  }
  colour = vec4(paint.rgb / max(paint.a, 1e-4), paint.a);
}
