#include "engine/cpu/paths.hpp"

#include <algorithm>

namespace warpwalk::engine::cpu {

using enum Path::State;

void Paths::start(LaneMask lanes) {
  alive = lanes;
  all = {{0, lanes}};
  joins_.clear();
}

bool Paths::choose() {
  for (size_t i = all.size(); i-- > 0;) {
    if (all[i].state != ready && all[i].state != cleared) continue;
    std::swap(all[i], all.back());
    return true;
  }
  return false;
}

void Paths::go_to(uint32_t pc) {
  current() = {pc, current().lanes};
  if (std::ranges::contains(joins_, pc, &Join::pc)) settle();
}

void Paths::branch(LaneMask jumping, uint32_t target, uint32_t rejoin) {
  const Path path = current();
  if (jumping == 0 || jumping == path.lanes) return go_to(jumping == 0 ? path.pc + 1 : target);
  const bool already_bound = std::ranges::any_of(joins_, [&](const Join& join) {
    return join.pc == rejoin && (join.lanes & path.lanes) == path.lanes;
  });
  if (!already_bound) joins_.push_back({rejoin, path.lanes});
  current() = {target, jumping};
  all.push_back({path.pc + 1, path.lanes & ~jumping});
  settle();
}

void Paths::exit(LaneMask leaving) {
  alive &= ~leaving;
  current() = {current().pc + 1, current().lanes & ~leaving};
  if (current().lanes == 0) all.pop_back();
  settle();
}

void Paths::yield() {
  if (all.size() > 1) std::rotate(all.begin(), all.end() - 1, all.end());
}

bool Paths::give_up_join() {
  for (size_t i = joins_.size(); i-- > 0;) {
    if (!gather(joins_[i], false)) continue;
    joins_.erase(joins_.begin() + static_cast<ptrdiff_t>(i));
    settle();
    return true;
  }
  return false;
}

// Stops the paths that stand at their join, and merges those whose join is complete.
void Paths::settle() {
  for (size_t i = joins_.size(); i-- > 0;) {
    const Join join = joins_[i];
    for (Path& path : all) {
      if (path.state == ready && path.pc == join.pc && (path.lanes & join.lanes) != 0) {
        path.state = joining;
      }
    }
    if ((join.lanes & alive) == 0 || gather(join, true)) {
      joins_.erase(joins_.begin() + static_cast<ptrdiff_t>(i));
    }
  }
}

bool Paths::gather(const Join& join, bool all_or_none) {
  const auto arrived = [&](const Path& path) {
    return path.state == joining && path.pc == join.pc && (path.lanes & join.lanes) != 0;
  };
  LaneMask lanes = 0;
  for (const Path& path : all) lanes |= arrived(path) ? path.lanes : 0;
  if (lanes == 0 || (all_or_none && (join.lanes & alive & ~lanes) != 0)) return false;
  std::erase_if(all, arrived);
  all.push_back({join.pc, lanes});
  return true;
}

}  // namespace warpwalk::engine::cpu
