#include "analysis/reuse.hpp"

#include <algorithm>

#include "analysis/access.hpp"

namespace warpwalk::analysis {

std::vector<Fetcher> fetched_before(const trace::Trace& trace, const trace::Act& act,
                                    std::span<const uint64_t> sectors) {
  std::vector<Fetcher> fetchers(sectors.size(), Fetcher::nobody);
  const trace::Launch& launch = trace.launches[act.launch];
  const trace::Warp& own = trace.warp(act);
  const uint32_t sequence = trace.event(act).sequence;
  for (const trace::Warp& warp : launch.warps) {
    const Fetcher who = &warp == &own             ? Fetcher::this_warp
                        : warp.block == own.block ? Fetcher::this_block
                                                  : Fetcher::another_block;
    for (uint32_t e = 0; e < (&warp == &own ? act.event : warp.events.size()); ++e) {
      const trace::Event& event = warp.events[e];
      const ptx::Instruction& in = launch.instruction(event);
      if (!in.touches_memory() || in.op == ptx::Op::st || in.space > ptx::Space::global) continue;
      if (&warp != &own && event.sequence >= sequence) continue;
      const Access access =
          access_in(ptx::Space::global, in, event.done, addresses_of(warp, e, in));
      for (int lane : EachLane{access.lanes}) {
        const uint64_t sector = access.addresses[lane] / sector_bytes * sector_bytes;
        const auto found = std::ranges::lower_bound(sectors, sector);
        if (found == sectors.end() || *found != sector) continue;
        Fetcher& nearest = fetchers[found - sectors.begin()];
        nearest = std::min(nearest, who);
      }
    }
  }
  return fetchers;
}

}  // namespace warpwalk::analysis
