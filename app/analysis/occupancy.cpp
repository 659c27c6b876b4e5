// The rules are those of the toolkit's cuda_occupancy.h, which gives only the answers. A test holds
// the two together.
#include "analysis/occupancy.hpp"

#include <algorithm>

#include "base/lanes.hpp"
#include "base/text.hpp"

namespace warpwalk::analysis {
namespace {

constexpr uint64_t lanes = warp_size;
constexpr uint64_t kib = 1024;
constexpr uint64_t register_unit = 8;  // for each thread, so 256 for a warp
constexpr uint64_t quarters = 4;       // a warp's registers all lie in one quarter of the SM

// From cuda::arch_traits in NVIDIA's CCCL, and cuda_occupancy.h.
constexpr Sm sms[] = {
    {75, "Turing", 1024, 16, 64 * kib, 256},
    {80, "Ampere", 2048, 32, 164 * kib, 128, kib},
    {86, "Ampere", 1536, 16, 100 * kib, 128, kib},
    {87, "Ampere", 1536, 16, 164 * kib, 128, kib},
    {88, "Ampere", 1536, 16, 100 * kib, 128, kib},
    {89, "Ada", 1536, 24, 100 * kib, 128, kib},
    {90, "Hopper", 2048, 32, 228 * kib, 128, kib, 64},
    {100, "Blackwell", 2048, 32, 228 * kib, 128, kib, 64},
    {103, "Blackwell", 2048, 32, 228 * kib, 128, kib, 64},
    {110, "Blackwell", 1536, 24, 228 * kib, 128, kib, 24},
    {120, "Blackwell", 1536, 24, 100 * kib, 128, kib, 24},
    {121, "Blackwell", 1536, 24, 100 * kib, 128, kib, 24},
};

uint64_t round_up(uint64_t number, uint64_t unit) { return (number + unit - 1) / unit * unit; }

uint64_t warps_of(const Demand& demand) { return round_up(demand.threads, lanes) / lanes; }

// "34 → 40", or "40" where rounding changes nothing.
std::string rounded(uint64_t from, uint64_t to) {
  return from == to ? with_commas(to) : say("{} → {}", with_commas(from), with_commas(to));
}

// "65,536 ÷ 8,704 = 7.5 → 7"
std::string divided(uint64_t whole, uint64_t part) {
  const std::string quotient = with_commas(whole / part);
  const std::string exact = say("{} ÷ {} = {}", with_commas(whole), with_commas(part), quotient);
  return whole % part == 0 ? exact : say("{}.{} → {}", exact, whole % part * 10 / part, quotient);
}

Limit by_threads(const Sm& sm, const Demand& demand) {
  const uint64_t taken = sm.rounding ? warps_of(demand) * lanes : demand.threads;
  return {Resource::threads,
          sm.threads,
          demand.threads,
          taken,
          sm.threads / taken,
          sm.rounding
              ? say("{} {} {} a block;   {}", counted(demand.threads, "thread"),
                    taken == demand.threads ? "=" : "→", counted(warps_of(demand), "warp"),
                    divided(sm.threads / lanes, warps_of(demand)))
              : say("{} a block;   {}", counted(taken, "thread"), divided(sm.threads, taken))};
}

Limit by_registers(const Sm& sm, const Demand& demand) {
  const uint64_t asked = demand.threads * demand.registers;
  Limit limit{Resource::registers, sm.registers, asked, asked, {}, "The kernel takes none."};
  if (asked == 0) return limit;
  if (!sm.rounding) {
    limit.blocks = sm.registers / asked;
    limit.arithmetic =
        say("{} a thread × {} = {} a block;   {}", demand.registers, with_commas(demand.threads),
            with_commas(asked), divided(sm.registers, asked));
    return limit;
  }
  const uint64_t each = round_up(demand.registers, register_unit);
  const uint64_t warps = sm.registers / quarters / (each * lanes) * quarters;
  limit.taken = each * lanes * warps_of(demand);
  limit.blocks = warps / warps_of(demand);
  limit.arithmetic =
      say("{} a thread, {} a warp;   {} warps a quarter;   {}", rounded(demand.registers, each),
          with_commas(each * lanes), divided(sm.registers / quarters, each * lanes),
          divided(warps, warps_of(demand)));
  return limit;
}

Limit by_shared_memory(const Sm& sm, const Demand& demand) {
  const uint64_t asked = demand.shared_bytes;
  const uint64_t reserved = sm.rounding ? sm.shared_reserved : 0;
  const uint64_t taken = sm.rounding ? round_up(asked + reserved, sm.shared_unit) : asked;
  Limit limit{Resource::shared_memory, sm.shared_bytes, asked, taken, {}, "The kernel takes none."};
  if (taken == 0) return limit;
  limit.blocks = sm.shared_bytes / taken;
  limit.arithmetic = say(
      "{}{} bytes a block;   {}",
      reserved == 0 ? "" : say("{} + {} reserved = ", with_commas(asked), with_commas(reserved)),
      rounded(asked + reserved, taken), divided(sm.shared_bytes, taken));
  return limit;
}

Limit by_slots(const Sm& sm, const Demand& demand) {
  const uint64_t barriers = demand.barriers;
  if (sm.barriers == 0 || barriers * sm.block_slots <= sm.barriers) {
    return {Resource::block_slots,
            sm.block_slots,
            1,
            1,
            sm.block_slots,
            "Each block takes one, however small it is."};
  }
  return {Resource::barriers,
          sm.barriers,
          barriers,
          barriers,
          sm.barriers / barriers,
          say("{} a block;   {}", counted(barriers, "barrier"), divided(sm.barriers, barriers))};
}

}  // namespace

std::span<const Sm> known_sms() { return sms; }

Result<Sm> find_sm(int architecture) {
  std::vector<std::string> names;
  for (const Sm& sm : sms) {
    if (sm.architecture == architecture) return sm;
    names.push_back(say("sm_{}", sm.architecture));
  }
  return fail("{}", unknown_choice("architecture", say("sm_{}", architecture), names));
}

std::string_view name_of(Resource resource) {
  constexpr std::string_view names[] = {"threads", "registers", "shared memory", "block slots",
                                        "barriers"};
  return names[static_cast<size_t>(resource)];
}

Occupancy occupancy(const Sm& sm, const Demand& demand) {
  Occupancy result{sm,
                   demand,
                   {by_threads(sm, demand), by_registers(sm, demand), by_shared_memory(sm, demand),
                    by_slots(sm, demand)},
                   UINT64_MAX,
                   warps_of(demand)};
  for (const Limit& limit : result.limits)
    result.blocks = std::min(result.blocks, limit.blocks.value_or(UINT64_MAX));
  const uint64_t room = sm.rounding ? sm.threads / lanes * lanes : sm.threads;
  result.share = static_cast<double>(result.blocks * result.limits[0].taken) /
                 static_cast<double>(std::max<uint64_t>(room, 1));
  std::vector<std::string> names;
  for (const Limit& limit : result.limits) {
    if (result.binds(limit)) names.emplace_back(name_of(limit.resource));
  }
  result.limit = join(names, ", ");
  if (names.size() > 1) result.limit.replace(result.limit.rfind(','), 1, " and");
  return result;
}

}  // namespace warpwalk::analysis
