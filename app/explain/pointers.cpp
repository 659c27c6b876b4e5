#include "explain/pointers.hpp"

#include <algorithm>

#include "explain/uses.hpp"
#include "explain/words.hpp"

namespace warpwalk::explain {
namespace {

using ptx::Space;

constexpr size_t most_visits = 32;
// A 64-bit number this close to an array is taken for an address, with no look at its history.
constexpr uint64_t margin = 1 << 16;

// The array that an address was derived from.
struct Root {
  Space space = Space::generic;
  const ptx::Region* region = nullptr;  // in shared memory, where it is certain
};

bool in_a_region(const Trace& trace, uint64_t bits) {
  const uint64_t region = ptx::region_of(bits);
  return region > 0 && region < ptx::first_buffer_region + trace.buffers.size();
}

bool near_an_array(const Trace& trace, uint64_t bits) {
  if (!in_a_region(trace, bits)) return false;
  const uint64_t region = ptx::region_of(bits);
  const uint64_t buffer = region - ptx::first_buffer_region;
  const uint64_t bytes = buffer < trace.buffers.size() ? trace.buffers[buffer].bytes() : 0;
  return bits - ptx::region_start(region) + margin < bytes + 2 * margin;
}

const ptx::Region* region_at(const std::vector<ptx::Region>& regions, uint64_t address) {
  const ptx::Region* found = regions.empty() ? nullptr : &regions.front();
  for (const ptx::Region& region : regions) {
    const auto start = static_cast<int64_t>(region.offset);
    if (start > static_cast<int64_t>(address)) continue;
    if (region.offset > found->offset || found->offset > address) found = &region;
  }
  return found;
}

Pointer place(const Timeline& timeline, uint32_t launch, ptx::Target target,
              const ptx::Region* region = nullptr) {
  const ptx::Program& program = *timeline.trace.launches[launch].program;
  const auto from = [&](uint64_t start) { return static_cast<int64_t>(target.address - start); };
  if (target.space == Space::param && !program.params.empty()) {
    region = region_at(program.params, target.address);
    return {.name = param_name(program, *region), .offset = from(region->offset)};
  }
  if (target.space == Space::shared) {
    if (region == nullptr) region = region_at(program.shared, target.address);
    if (region == nullptr) return {.name = "shared", .offset = from(0)};
    const auto first = timeline.arrays.locate(launch, 0, {Space::shared, region->offset});
    if (!first) return {.name = region->name, .offset = from(region->offset)};
    const trace::Array& array = timeline.arrays[first->cell.array];
    return {region->name, array.type, static_cast<int64_t>(array.per_block * size_of(array.type)),
            from(region->offset)};
  }
  if (target.space == Space::local) return {.name = "local", .offset = from(0)};
  const uint64_t buffer = ptx::region_of(target.address) - ptx::first_buffer_region;
  if (buffer >= timeline.trace.buffers.size()) return {.name = "null", .offset = from(0)};
  const trace::Buffer& found = timeline.trace.buffers[buffer];
  return {timeline.arrays.name_in(launch, buffer), found.type, static_cast<int64_t>(found.bytes()),
          from(ptx::buffer_address(buffer)), found.fields};
}

Root root_of_symbol(const ptx::Program& program, const Operand& symbol) {
  const auto shared = std::ranges::find(program.shared, symbol.name, &ptx::Region::symbol);
  if (shared != program.shared.end()) return {Space::shared, &*shared};
  if (std::ranges::contains(program.params, symbol.name, &ptx::Region::symbol)) {
    return {Space::param};
  }
  return {ptx::region_of(symbol.bits) == 0 ? Space::local : Space::generic};
}

// The inputs that may hold the address which an instruction moves on.
std::span<const Operand> address_inputs(const Instruction& in) {
  if (is_float(in.type) || is_float(in.source_type)) return {};
  switch (in.op) {
    case Op::add:
    case Op::or_:
    case Op::cvt:
    case Op::cvta: return in.inputs;
    case Op::sub: return std::span(in.inputs).first(1);
    case Op::mad: return std::span(in.inputs).last(1);
    default: return {};
  }
}

std::optional<Root> find_root(const Trace& trace, const Definition& start, bool nested = false) {
  const ptx::Program& program = *trace.launches[start.act.launch].program;
  Ancestry ancestry(trace, start, most_visits);
  while (const auto value = ancestry.next()) {
    const Instruction& in = trace.instruction(value->act);
    const uint64_t bits = trace.value(value->act, value->slot);
    if (ptx::region_of(bits) >= ptx::first_buffer_region && near_an_array(trace, bits))
      return Root{};
    if (in.op == Op::ld && in.space == Space::param && size_of(in.type) == 8 && bits == 0 &&
        uses_of(program, trace.event(value->act).pc, value->slot).pointer) {
      return Root{Space::global};
    }
    if (in.op == Op::sub && !nested) {  // the distance between two addresses is a number
      const auto taken = writer_of(trace, {value->act, &in.inputs[1]});
      if (taken && find_root(trace, *taken, true)) continue;
    }
    const auto copied = copied_input(trace, *value);
    for (const Operand& input : copied ? std::span(copied->operand, 1) : address_inputs(in)) {
      if (is_symbol(input)) {
        const Root root = root_of_symbol(program, input);
        return ancestry.complete() ? root : Root{root.space};
      }
      ancestry.follow({copied ? copied->act : value->act, &input});
    }
  }
  return std::nullopt;
}

}  // namespace

std::string Pointer::cell(int access_bytes) const {
  if (type == Type::none) return offset == 0 ? name : with_minus(say("{}{:+}", name, offset));
  const int size = size_of(type);
  const int64_t byte = offset & (size - 1);
  const int64_t first = (offset - byte) / size;
  const int64_t last = first + (byte + access_bytes - 1) / size;
  // An address that starts a struct is the struct's, and an access wider than a field is too.
  const auto per_struct = std::max<int64_t>(1, std::ssize(fields));
  if (last / per_struct > first / per_struct) {
    return with_minus(say("{}[{}…{}]", name, first / per_struct, last / per_struct));
  }
  if (per_struct > 1 && (last > first || (access_bytes == 0 && first % per_struct == 0))) {
    return with_minus(trace::subscripted(name, {}, first / per_struct));
  }
  std::string whole = with_minus(trace::subscripted(name, fields, first));
  if (byte == 0 && (access_bytes == 0 || access_bytes == size)) return whole;
  if (access_bytes <= 1) return say("byte {} of {}", byte, whole);
  return say("bytes {}…{} of {}", byte, byte + access_bytes - 1, whole);
}

std::string Pointer::phrase() const {
  if (type == Type::none && offset == 0) {
    if (name == "null") return "a null pointer";
    return name == "local" ? "start of local memory" : "start of " + name;
  }
  if (offset == 0) return say("start of {}[]", name);
  return say("address of {}{}", cell(), outside() ? " (outside)" : "");
}

std::string Pointer::brief() const {
  if (offset == 0) return name;
  return type == Type::none ? cell() : "&" + cell();
}

Pointer accessed(const Timeline& timeline, const Act& act) {
  return place(timeline, act.launch, timeline.trace.target(act));
}

std::optional<Pointer> aimed_at(const Timeline& timeline, const Act& act) {
  const Instruction& in = timeline.trace.instruction(act);
  const auto base = bits_of(timeline.trace, {act, &in.base});
  if (!base) return std::nullopt;
  const uint64_t address = *base + in.offset;
  return place(
      timeline, act.launch,
      ptx::resolve(in.space, in.space == Space::shared ? extend(address, Type::s32) : address));
}

std::optional<Pointer> pointer_in(const Timeline& timeline, const Definition& value) {
  const Trace& trace = timeline.trace;
  const uint32_t launch = value.act.launch;
  const ptx::Program& program = *trace.launches[launch].program;
  const Type type = trace.instruction(value.act).results[value.slot].type;
  if (is_float(type) || size_of(type) < 4) return std::nullopt;
  const bool wide = size_of(type) == 8;
  if (!wide && program.shared.empty() && program.local_bytes == 0) return std::nullopt;

  const uint64_t bits = extend(trace.value(value.act, value.slot), wide ? Type::s64 : Type::s32);
  const auto root = find_root(trace, value);
  if (near_an_array(trace, bits) || (root && in_a_region(trace, bits))) {
    return place(timeline, launch, ptx::resolve(Space::generic, bits),
                 root ? root->region : nullptr);
  }
  if (!root || root->space == Space::generic || (root->space == Space::global && !wide)) return {};
  return place(timeline, launch, {root->space, bits}, root->region);
}

bool is_symbol(const Operand& operand) {
  return operand.kind == Operand::Kind::immediate && !operand.name.empty() &&
         operand.name != "WARP_SZ";
}

}  // namespace warpwalk::explain
