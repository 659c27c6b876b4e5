#include "analysis/access.hpp"

#include <algorithm>

namespace warpwalk::analysis {
namespace {

using ptx::Space;

// Whether each lane asks for what lane xor `distance` asks for. An absent lane equals anything.
bool paired(const Access& access, int distance) {
  for (int lane : EachLane{access.lanes}) {
    const int other = lane ^ distance;
    if (has_lane(access.lanes, other) && access.addresses[lane] != access.addresses[other]) {
      return false;
    }
  }
  return true;
}

// An aligned access of 8 or 16 bytes takes its banks together, so they count as one wide bank.
int serve_group(const Access& access, LaneMask lanes, int width, Service& service) {
  const int shift = std::countr_zero(static_cast<unsigned>(width));
  const uint64_t last_bank = bank_count * bank_bytes / width - 1;
  std::array<LaneMask, bank_count> askers{};  // the first lane to ask for each word of the bank
  int turns = 0;
  for (int lane : EachLane{lanes}) {
    const uint64_t word = access.addresses[lane] >> shift;
    LaneMask& earlier = askers[word & last_bank];
    int turn = 0;
    for (int other : EachLane{earlier}) {
      if (access.addresses[other] >> shift == word) break;
      ++turn;
    }
    if (turn == count_lanes(earlier)) earlier |= lane_bit(lane);
    service.wavefront_of[lane] = service.wavefronts + turn;
    turns = std::max(turns, turn + 1);
  }
  return turns;
}

}  // namespace

Access access_in(Space space, const ptx::Instruction& in, LaneMask done, const Lanes& addresses) {
  Access access{in.space == space ? done : 0, in.access_bytes(), in.op == ptx::Op::ld, addresses};
  for (int lane : EachLane{in.space == Space::generic ? done : 0}) {
    const ptx::Target target = ptx::resolve(in.space, addresses[lane]);
    if (target.space == space) access.lanes |= lane_bit(lane);
    access.addresses[lane] = target.address;
  }
  return access;
}

Lanes addresses_of(const trace::Warp& warp, uint32_t event, const ptx::Instruction& in) {
  Lanes addresses{};
  for (int lane : EachLane{warp.events[event].done}) {
    addresses[lane] = warp.value(event, trace::address_slot(in), lane);
  }
  return addresses;
}

int count_sectors(const Access& access) {
  Lanes seen;
  int count = 0;
  uint64_t highest = 0;
  for (int lane : EachLane{access.lanes}) {
    const uint64_t sector = access.addresses[lane] / sector_bytes;
    // Addresses mostly rise, which spares the search.
    if (count > 0 && sector <= highest &&
        (sector == highest || std::ranges::contains(seen.data(), seen.data() + count, sector))) {
      continue;
    }
    seen[count++] = sector;
    highest = std::max(highest, sector);
  }
  return count;
}

Service serve(const Access& access) {
  const int width = std::max(access.bytes, bank_bytes);
  Service service{.group_lanes = bank_count * bank_bytes / width};
  if (service.group_lanes < warp_size && access.load && (paired(access, 1) || paired(access, 2))) {
    service.group_lanes *= 2;
  }
  for (int first = 0; first < warp_size; first += service.group_lanes) {
    const LaneMask lanes = access.lanes & (lowest_lanes(service.group_lanes) << first);
    if (lanes == 0) continue;
    ++service.groups;
    service.wavefronts += serve_group(access, lanes, width, service);
  }
  return service;
}

}  // namespace warpwalk::analysis
