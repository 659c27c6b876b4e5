#include "trace/timeline.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace warpwalk::trace {

Timeline::Timeline(const Trace& recorded, const std::set<int>& ending_lines)
    : trace(recorded),
      arrays(recorded),
      phases(cut_phases(recorded, ending_lines)),
      written_(phases.size()),
      host_writes_(recorded.buffers.size()) {
  for (uint32_t i = 0; i < trace.host_writes.size(); ++i) {
    host_writes_[trace.host_writes[i].buffer].push_back(i);
  }
  for (uint32_t phase = 0; phase < phases.size(); ++phase) {
    each_act(
        phase, [](const ptx::Instruction& in) { return in.stored_count() > 0; },
        [&](const Act& act, const ptx::Instruction& in) { add_writes(act, in, phase); });
    std::ranges::sort(written_[phase]);
  }
  std::ranges::sort(writes_, {}, [](const Write& write) {
    return std::tuple(write.cell, write.piece.act.launch, write.sequence, write.piece.act.lane);
  });
  const auto contend = [&](const Write& a, const Write& b) {
    return a.cell == b.cell && a.piece.act.launch == b.piece.act.launch &&
           trace.instruction(a.piece.act).is_atomic() && trace.instruction(b.piece.act).is_atomic();
  };
  for (auto run : writes_ | std::views::chunk_by(contend)) {
    if (run.size() > 1) settle_atomics(run);
  }
}

// A store wider than the array's cells becomes a write to each.
void Timeline::add_writes(const Act& act, const ptx::Instruction& in, uint32_t phase) {
  const int size = size_of(in.type);
  for (int done = 0; done < in.access_bytes();) {
    const auto location = arrays.locate(act, done);
    if (!location) return;
    const uint32_t array = location->cell.array;
    const int bytes = std::min(size - done % size, size_of(arrays[array].type) - location->byte);
    const Piece piece{.act = act,
                      .slot = static_cast<uint8_t>(stored_slot(in, done / size)),
                      .from = static_cast<uint8_t>(done % size),
                      .to = static_cast<uint8_t>(location->byte),
                      .bytes = static_cast<uint8_t>(bytes)};
    writes_.push_back({location->cell, piece, phase, trace.event(act).sequence});
    if (!std::ranges::contains(written_[phase], array)) written_[phase].push_back(array);
    done += bytes;
  }
}

// On a card, sequence numbers are only close to the order in which atomics took effect. Each one
// returned what the one before it left, so the true order is a path through those values that
// uses every atomic once (Hierholzer's algorithm).
void Timeline::settle_atomics(std::span<Write> writes) const {
  const auto old_of = [&](const Write& write) { return trace.value(write.piece.act, 0); };
  const auto new_of = [&](const Write& write) {
    return trace.value(write.piece.act, write.piece.slot);
  };
  std::multimap<uint64_t, const Write*> unused;
  std::map<uint64_t, int> surplus;
  for (const Write& write : writes) {
    unused.emplace(old_of(write), &write);
    ++surplus[old_of(write)];
    --surplus[new_of(write)];
  }
  const auto first =
      std::ranges::find_if(writes, [&](const Write& w) { return surplus[old_of(w)] > 0; });
  const uint64_t start = old_of(first == writes.end() ? writes.front() : *first);
  std::vector<const Write*> path;
  std::vector<Write> newest_first;
  while (true) {
    const uint64_t value = path.empty() ? start : new_of(*path.back());
    if (const auto next = unused.lower_bound(value); next != unused.end() && next->first == value) {
      path.push_back(next->second);
      unused.erase(next);
    } else if (!path.empty()) {
      newest_first.push_back(*path.back());
      path.pop_back();
    } else {
      break;
    }
  }
  if (unused.empty()) std::ranges::reverse_copy(newest_first, writes.begin());
}

std::pair<uint32_t, uint32_t> Timeline::launch_phases(uint32_t phase) const {
  const auto range = std::ranges::equal_range(phases, phases[phase].launch, {}, &Phase::launch);
  return {range.begin() - phases.begin(), range.end() - phases.begin()};
}

uint32_t Timeline::phase_of(const Act& act) const {
  auto phase = std::ranges::lower_bound(phases, act.launch, {}, &Phase::launch);
  while (phase->span_of(act.warp) == nullptr || phase->span_of(act.warp)->end <= act.event) ++phase;
  return phase - phases.begin();
}

std::span<const Write> Timeline::writes(Cell cell) const {
  return std::ranges::equal_range(writes_, cell, {}, &Write::cell);
}

const Write* Timeline::last_write(Cell cell, Moment moment) const {
  for (const Write& write : writes(cell) | std::views::reverse) {
    if (moment.includes(write.phase, write.piece.act)) return &write;
  }
  return nullptr;
}

void Timeline::pieces(Cell cell, Moment moment, std::vector<Piece>& into) const {
  const int size = size_of(arrays[cell.array].type);
  unsigned missing = (1U << size) - 1;
  const auto take = [&](const Piece& piece) {
    const unsigned covered = ((1U << piece.bytes) - 1) << piece.to;
    if ((covered & missing) == covered) {
      into.push_back(piece);
    } else {
      for (int byte : EachLane{covered & missing}) {
        into.push_back({piece.act, piece.from_host, piece.slot,
                        static_cast<uint8_t>(piece.from + byte - piece.to),
                        static_cast<uint8_t>(byte), 1});
      }
    }
    missing &= ~covered;
  };

  std::optional<Piece> host;
  uint32_t since_launch = 0;
  if (!arrays[cell.array].shared()) {
    for (uint32_t number : host_writes_[cell.array]) {
      const HostWrite& write = trace.host_writes[number];
      if (write.before_launch > phases[moment.phase].launch) break;
      const uint64_t offset = cell.index * size - write.offset;
      if (offset >= write.bytes.size()) continue;
      host = {.act = {.launch = number, .event = static_cast<uint32_t>(offset / size)},
              .from_host = true,
              .bytes = static_cast<uint8_t>(size)};
      since_launch = write.before_launch;
    }
  }
  for (const Write& write : writes(cell) | std::views::reverse) {
    if (missing == 0 || write.piece.act.launch < since_launch) break;
    if (moment.includes(write.phase, write.piece.act)) take(write.piece);
  }
  if (host) take(*host);
}

std::optional<uint64_t> Timeline::value(Cell cell, Moment moment) const {
  std::vector<Piece> found;
  pieces(cell, moment, found);
  if (found.empty()) return std::nullopt;
  uint64_t bits = 0;
  for (const Piece& piece : found) bits |= trace.value(piece);
  return bits;
}

}  // namespace warpwalk::trace
