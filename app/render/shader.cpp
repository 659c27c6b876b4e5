#include "render/shader.hpp"

#include <glad/glad.h>
#include <imgui.h>

#include <array>

#include "base/files.hpp"

namespace warpwalk::render {
namespace {

Result<> attach(unsigned program, GLenum kind, const std::string& name) {
  const Path file = data_folder() / "shaders" / name;
  const std::string text = TRY(read_text(file));
  const char* source = text.c_str();
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  std::array<char, 2048> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);
  if (compiled == GL_FALSE) return fail_at({file}, "{}", log.data());
  return {};
}

}  // namespace

Result<> link_shaders(unsigned program, std::string_view name) {
  TRY(attach(program, GL_VERTEX_SHADER, say("{}.vert", name)));
  TRY(attach(program, GL_FRAGMENT_SHADER, say("{}.frag", name)));
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return {};
  std::array<char, 2048> log{};
  glGetProgramInfoLog(program, log.size(), nullptr, log.data());
  return fail("OpenGL cannot link the {} shaders: {}", name, log.data());
}

void set_palette(unsigned program, const Palette& palette) {
  for (const auto& [name, colour] : {std::pair("background", palette.background),
                                     {"panel", palette.panel},
                                     {"current", palette.current},
                                     {"outline", palette.outline},
                                     {"faint", palette.faint},
                                     {"muted", palette.muted},
                                     {"text", palette.text},
                                     {"read", palette.read},
                                     {"write", palette.write},
                                     {"write_edge", palette.write_edge}}) {
    const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(colour);
    glUniform3f(glGetUniformLocation(program, name), parts.x, parts.y, parts.z);
  }
}

}  // namespace warpwalk::render
