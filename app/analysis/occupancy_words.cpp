#include "analysis/occupancy_words.hpp"

#include <cmath>

#include "base/lanes.hpp"
#include "base/text.hpp"

namespace warpwalk::analysis {
namespace {

constexpr uint64_t most_block_threads = 1024;

std::string percent(double share) { return say("{:g}%", std::round(share * 1000) / 10); }

// The largest value of a block's demand, below the present one, with which more blocks fit.
std::optional<Occupancy> with_less(const Occupancy& fit, uint64_t Demand::* amount) {
  const auto with = [&](uint64_t value) {
    Demand demand = fit.demand;
    demand.*amount = value;
    return occupancy(fit.sm, demand);
  };
  if (with(1).blocks <= fit.blocks) return std::nullopt;
  uint64_t enough = 1;
  for (uint64_t too_much = fit.demand.*amount; enough + 1 < too_much;) {
    const uint64_t middle = (enough + too_much) / 2;
    (with(middle).blocks > fit.blocks ? enough : too_much) = middle;
  }
  return with(enough);
}

// Of the block sizes that do best, the nearest.
std::optional<Occupancy> with_other_size(const Occupancy& fit) {
  const auto distance = [&](const Occupancy& other) {
    return std::abs(static_cast<int64_t>(other.demand.threads - fit.demand.threads));
  };
  Occupancy best = fit;
  Demand demand = fit.demand;
  for (demand.threads = warp_size; demand.threads <= most_block_threads; demand.threads *= 2) {
    const Occupancy other = occupancy(fit.sm, demand);
    if (other.share > best.share || (other.share == best.share && distance(other) < distance(best)))
      best = other;
  }
  return best.share > fit.share ? std::optional(best) : std::nullopt;
}

std::string remedy(const Occupancy& fit) {
  if (const auto better = with_less(fit, &Demand::registers)) {
    return say(" With {} a thread it would be {}.", counted(better->demand.registers, "register"),
               percent(better->share));
  }
  if (const auto better = with_less(fit, &Demand::shared_bytes)) {
    return say(" With {} of shared memory it would be {}.",
               counted(better->demand.shared_bytes, "byte"), percent(better->share));
  }
  if (const auto better = with_other_size(fit)) {
    return say(" Blocks of {}{} would reach {}.", with_commas(better->demand.threads),
               fit.demand.shared_bytes > 0 ? ", with the same shared memory," : "",
               percent(better->share));
  }
  return "";
}

}  // namespace

std::string occupancy_headline(const Occupancy& fit) {
  if (fit.blocks == 0) return say("Not one block fits on this SM, for lack of {}.", fit.limit);
  return say("{} on one SM: {} occupancy, limited by {}.",
             counted(fit.blocks, "block fits", "blocks fit"), percent(fit.share), fit.limit);
}

std::string occupancy_detail(const Occupancy& fit) {
  if (fit.blocks == 0) return "The launch would fail." + remedy(fit);
  const uint64_t threads = fit.blocks * fit.demand.threads;
  if (!fit.sm.rounding) {
    return say("On paper, {} × {} = {} of {} threads.{}", fit.blocks,
               with_commas(fit.demand.threads), with_commas(threads), with_commas(fit.sm.threads),
               remedy(fit));
  }
  const std::string slots =
      say("{} × {} = {} of {} warp slots.", fit.blocks, counted(fit.block_warps, "warp"),
          fit.blocks * fit.block_warps, fit.sm.threads / warp_size);
  const uint64_t empty = fit.limits[0].taken - fit.demand.threads;
  if (empty == 0) return slots + remedy(fit);
  return say("{} A block of {} leaves {} of a warp empty, so {} of the SM's lanes have a thread.",
             slots, with_commas(fit.demand.threads), counted(empty, "lane"),
             percent(static_cast<double>(threads) / static_cast<double>(fit.sm.threads)));
}

}  // namespace warpwalk::analysis
