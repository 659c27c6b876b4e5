#version 330 core
// One rectangle. `place` counts cells across and down.
uniform vec2 screen;
uniform vec4 box;
uniform vec4 window;
out vec2 place;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  place = window.xy + corner * window.zw;
  vec2 at = (box.xy + corner * box.zw) / screen;
  gl_Position = vec4(2 * at.x - 1, 1 - 2 * at.y, 0, 1);
}
