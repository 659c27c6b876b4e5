// A warp's access in plain words: what it cost, and why.
#pragma once

#include "analysis/access_map.hpp"
#include "analysis/reuse.hpp"
#include "trace/timeline.hpp"

namespace warpwalk::explain {

struct UnitWords {
  std::string cells;  // "s[7]", "in[8 … 15]"
  std::string index;  // of its first cell
  std::string note;
  analysis::Fetcher before = analysis::Fetcher::nobody;
};

struct AccessStory {
  analysis::AccessMap map;
  std::string headline;
  std::string detail;
  std::string origin;                        // "The address follows from the thread index."
  std::array<std::string, warp_size> lanes;  // "reads s[7] = 25"; empty where it sits out
  std::vector<UnitWords> units;              // as the map's
};

// The address is traced back in `lane`, or else in the first lane that takes part.
AccessStory tell_access(const trace::Timeline& timeline, analysis::AccessMap map, int lane);

// "read s"
std::string access_title(const trace::Timeline& timeline, const analysis::AccessMap& map);
// "2 wavefronts", "4 sectors"
std::string access_cost(const analysis::AccessMap& map);

}  // namespace warpwalk::explain
