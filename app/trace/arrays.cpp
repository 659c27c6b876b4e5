#include "trace/arrays.hpp"

#include <cstring>

namespace warpwalk::trace {
namespace {

// The type of the first access to a shared region.
Type access_type(const Launch& launch, const ptx::Region& region) {
  for (const Warp& warp : launch.warps) {
    for (uint32_t e = 0; e < warp.events.size(); ++e) {
      const Event& event = warp.events[e];
      const ptx::Instruction& in = launch.instruction(event);
      if (!in.touches_memory() || event.done == 0) continue;
      const auto [space, address] =
          ptx::resolve(in.space, warp.value(e, address_slot(in), first_lane(event.done)));
      if (space == ptx::Space::shared && address - region.offset < launch.shared_bytes(region)) {
        return in.type;
      }
    }
  }
  return Type::u8;
}

}  // namespace

Arrays::Arrays(const Trace& trace) : trace_(trace) {
  for (const Buffer& buffer : trace.buffers)
    arrays_.push_back({buffer.name, buffer.type, buffer.count});
  for (uint32_t number = 0; number < trace.launches.size(); ++number) {
    first_shared_.push_back(size());
    const Launch& launch = trace.launches[number];
    for (const ptx::Region& region : launch.program->shared) {
      const Type type = shared_type(launch, region);
      const uint64_t cells = launch.shared_bytes(region) / size_of(type);
      if (cells == 0) continue;
      arrays_.push_back(
          {region.name, type, cells * launch.shape.blocks(), cells, region.offset, number});
    }
  }
  first_shared_.push_back(size());
}

// PTX declares shared arrays as bytes, and copies ints and floats alike as u32. The buffer that
// the data most likely came from tells the rest.
Type Arrays::shared_type(const Launch& launch, const ptx::Region& region) const {
  const Type accessed = access_type(launch, region);
  if (is_float(accessed)) return accessed;
  for (const ptx::Region& param : launch.program->params) {
    const auto buffer = passed(launch, param);
    if (buffer && size_of(arrays_[*buffer].type) == size_of(accessed)) return arrays_[*buffer].type;
  }
  return *ptx_type(say("s{}", 8 * size_of(accessed)));
}

std::optional<uint32_t> Arrays::passed(const Launch& launch, const ptx::Region& param) const {
  uint64_t address = 0;
  if (param.bytes != sizeof address) return std::nullopt;
  std::memcpy(&address, &launch.params[param.offset], sizeof address);
  const uint64_t buffer = ptx::region_of(address) - ptx::first_buffer_region;
  if (buffer >= trace_.buffers.size() || address != ptx::buffer_address(buffer))
    return std::nullopt;
  return buffer;
}

std::optional<uint32_t> Arrays::find(uint32_t launch, std::string_view name) const {
  for (uint32_t array = first_shared_[launch]; array < first_shared_[launch + 1]; ++array) {
    if (arrays_[array].name == name) return array;
  }
  for (const ptx::Region& param : trace_.launches[launch].program->params) {
    if (param.name == name) return passed(trace_.launches[launch], param);
  }
  for (uint32_t array = 0; array < trace_.buffers.size(); ++array) {
    if (arrays_[array].name == name) return array;
  }
  return std::nullopt;
}

const std::string& Arrays::name_in(uint32_t launch, uint32_t array) const {
  for (const ptx::Region& param : trace_.launches[launch].program->params) {
    if (!param.name.empty() && passed(trace_.launches[launch], param) == array) return param.name;
  }
  return arrays_[array].name;
}

std::string Arrays::cell_name(uint32_t launch, Cell cell) const {
  const Array& array = arrays_[cell.array];
  return say("{}[{}]", name_in(launch, cell.array),
             array.shared() ? cell.index % array.per_block : cell.index);
}

std::optional<Location> Arrays::locate(uint32_t launch, uint64_t block, ptx::Target target) const {
  const auto within = [&](uint32_t array, uint64_t offset, uint64_t cells,
                          uint64_t first) -> std::optional<Location> {
    const int size = size_of(arrays_[array].type);
    if (offset / size >= cells) return std::nullopt;
    return Location{{array, first + offset / size}, static_cast<int>(offset % size)};
  };
  if (target.space == ptx::Space::global) {
    const uint64_t buffer = ptx::region_of(target.address) - ptx::first_buffer_region;
    if (buffer >= trace_.buffers.size()) return std::nullopt;
    return within(buffer, target.address - ptx::buffer_address(buffer), arrays_[buffer].count, 0);
  }
  if (target.space != ptx::Space::shared) return std::nullopt;
  for (uint32_t a = first_shared_[launch]; a < first_shared_[launch + 1]; ++a) {
    const uint64_t cells = arrays_[a].per_block;
    if (auto found = within(a, target.address - arrays_[a].offset, cells, block * cells))
      return found;
  }
  return std::nullopt;
}

std::optional<Location> Arrays::locate(const Act& act, int skip) const {
  ptx::Target target = trace_.target(act);
  target.address += skip;
  return locate(act.launch, trace_.warp(act).block, target);
}

}  // namespace warpwalk::trace
