// What a Recorder keeps, which a SharedBuffer reads too.
#pragma once

#include "engine/gpu/context.hpp"
#include "engine/gpu/image.hpp"
#include "engine/gpu/layout.hpp"
#include "engine/gpu/recorder.hpp"
#include "engine/gpu/stream.hpp"

namespace warpwalk::engine::gpu {

struct Recorder::State {
  struct Probed {
    Layout layout;
    std::shared_ptr<const Module> module;
    CUfunction kernel = nullptr;
  };
  struct Log {
    const Layout* layout = nullptr;
    CUdeviceptr address = 0;
    std::vector<std::vector<uint32_t>> records;  // as in Logged
  };

  explicit State(std::shared_ptr<Card> own) : card(std::move(own)) {}

  Result<const Probed*> probe(const std::shared_ptr<const ptx::Program>& program);
  // Runs the launch, again with a longer log if need be. Gives the log's address.
  Result<CUdeviceptr> run(const Probed& probed, const trace::Launch& launch, Image& image);

  // The whole value that a piece is part of, on the card. Its higher bytes are zeros.
  [[nodiscard]] Result<Block> locate(const trace::Trace& trace, const trace::Piece& piece) const;

  std::shared_ptr<Card> card;
  Context& context = *card->context;
  Arena arena{context.pool};
  Pool::Lease workspace;
  Stream stream{*context.driver};
  std::map<std::shared_ptr<const ptx::Program>, Probed> programs;
  std::map<uint32_t, Log> logs;  // by launch
  std::vector<CUdeviceptr> host_writes;
};

}  // namespace warpwalk::engine::gpu
