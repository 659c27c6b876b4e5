// One recorded access of a warp, laid out: which lanes want which word of which bank, or which
// bytes of which sector.
#pragma once

#include "analysis/access.hpp"
#include "trace/phases.hpp"

namespace warpwalk::analysis {

// A sector of global memory; or a word of shared memory, as wide as the access, in one wavefront.
struct Unit {
  uint64_t address = 0;
  LaneMask lanes = 0;
  uint32_t used = 0;  // a bit for each byte that some lane asked for
  int wavefront = 0;

  [[nodiscard]] int bank() const { return static_cast<int>(address / bank_bytes % bank_count); }
};

struct AccessMap {
  trace::Act act;  // its lane is the first that takes part
  bool shared = false;
  bool atomic = false;
  Access access;
  Service service;  // if shared
  int unit_bytes = 0;
  std::vector<Unit> units;  // by wavefront, then by address

  // Wavefronts or sectors; and the fewest that could carry these bytes.
  [[nodiscard]] int cost() const;
  [[nodiscard]] int least_cost() const;
  // Bytes that several lanes want count once.
  [[nodiscard]] int used_bytes() const;
  [[nodiscard]] int moved_bytes() const;
};

// Nothing for an event that reaches neither global nor shared memory. Where a generic address takes
// lanes to both, this has those that go with the first.
std::optional<AccessMap> map_access(const trace::Trace& trace, trace::Act act);

// The accesses among some events of a warp.
struct AccessList {
  std::vector<uint32_t> events;
  size_t costliest = 0;  // the one that wastes the most, or else costs the most
};

// With none in the span, it has the warp's last access before it, if there is one.
AccessList list_accesses(const trace::Trace& trace, uint32_t launch, const trace::Span& span);

}  // namespace warpwalk::analysis
