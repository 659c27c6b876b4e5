#include "analysis/access_map.hpp"

#include <algorithm>

namespace warpwalk::analysis {

int AccessMap::cost() const { return shared ? service.wavefronts : static_cast<int>(units.size()); }

int AccessMap::least_cost() const {
  return shared ? service.groups : (used_bytes() + sector_bytes - 1) / sector_bytes;
}

int AccessMap::used_bytes() const {
  int bytes = 0;
  for (const Unit& unit : units) bytes += std::popcount(unit.used);
  return bytes;
}

int AccessMap::moved_bytes() const {
  return cost() * (shared ? bank_count * bank_bytes : sector_bytes);
}

std::optional<AccessMap> map_access(const trace::Trace& trace, trace::Act act) {
  const ptx::Instruction& in = trace.instruction(act);
  const LaneMask done = trace.event(act).done;
  if (!in.touches_memory() || done == 0 || in.space == ptx::Space::constant) return std::nullopt;
  act.lane = first_lane(done);
  const ptx::Space space = trace.target(act).space;
  if (space != ptx::Space::global && space != ptx::Space::shared) return std::nullopt;

  AccessMap map;
  map.act = act;
  map.shared = space == ptx::Space::shared;
  map.atomic = in.is_atomic();
  map.access = access_in(space, in, done, addresses_of(trace.warp(act), act.event, in));
  if (map.shared) map.service = serve(map.access);
  map.unit_bytes = map.shared ? std::max(map.access.bytes, bank_bytes) : sector_bytes;
  const auto key = [](const Unit& unit) { return std::pair(unit.wavefront, unit.address); };
  for (int lane : EachLane{map.access.lanes}) {
    const uint64_t offset = map.access.addresses[lane] % map.unit_bytes;
    const Unit own{.address = map.access.addresses[lane] - offset,
                   .wavefront = map.service.wavefront_of[lane]};
    auto unit = std::ranges::lower_bound(map.units, key(own), {}, key);
    if (unit == map.units.end() || key(*unit) != key(own)) unit = map.units.insert(unit, own);
    unit->lanes |= lane_bit(lane);
    unit->used |= lowest_lanes(map.access.bytes) << offset;
  }
  return map;
}

AccessList list_accesses(const trace::Trace& trace, uint32_t launch, const trace::Span& span) {
  AccessList list;
  std::pair<int, int> worst;
  for (uint32_t e = span.begin; e < span.end; ++e) {
    const auto map = map_access(trace, {launch, span.warp, e});
    if (!map) continue;
    if (const std::pair own(map->cost() - map->least_cost(), map->cost()); own > worst) {
      worst = own;
      list.costliest = list.events.size();
    }
    list.events.push_back(e);
  }
  for (uint32_t e = span.begin; list.events.empty() && e-- > 0;) {
    if (map_access(trace, {launch, span.warp, e})) list.events.push_back(e);
  }
  return list;
}

}  // namespace warpwalk::analysis
