// A full-size buffer in OpenGL, drawn as a heat map. With interop, kernels write it directly.
#pragma once

#include "lesson/full/show.hpp"
#include "render/pen.hpp"
#include "render/slots.hpp"

namespace warpwalk::render {

class HeatMap {
 public:
  static Result<std::unique_ptr<HeatMap>> load();
  HeatMap();
  HeatMap(const HeatMap&) = delete;
  ~HeatMap();

  // Runs the scene's launch on the card, with its buffer in OpenGL's memory.
  Result<> fill(const lesson::full::Scene& scene, lesson::full::Player& player,
                const Interop& interop);
  Result<> fill(const lesson::full::Scene& scene, const lesson::full::Contents& contents);

  // Read back from the GL buffer, as the values are now or as they were before the launch.
  [[nodiscard]] std::vector<uint32_t> read(uint64_t first, uint64_t count,
                                           bool before = false) const;
  [[nodiscard]] const lesson::full::Scene& scene() const { return scene_; }
  [[nodiscard]] const trace::Buffer& buffer() const {
    return scene_.plan->buffers[scene_.sight.buffer];
  }
  // The values at the two ends of the shading.
  [[nodiscard]] std::array<double, 2> range() const { return range_; }

  // `window` is the cells on show. It takes its place in ImGui's draw list, and must live until
  // that list has been drawn.
  void draw(const Pen& pen, Rect box, Rect window, std::optional<uint64_t> chosen_block);

 private:
  Result<> reserve(const lesson::full::Scene& scene);
  void find_range();
  void run() const;

  unsigned program_ = 0;
  unsigned vertices_ = 0;
  unsigned buffer_ = 0;
  unsigned texture_ = 0;
  uint64_t capacity_ = 0;
  std::unique_ptr<engine::gpu::SharedBuffer> shared_;
  lesson::full::Scene scene_;
  std::array<double, 2> range_{};

  Palette palette_{};
  Rect box_;
  Rect window_;
  int chosen_block_ = -1;
};

}  // namespace warpwalk::render
