// The two small kernels that fill a picture's 64-bit slots, a thread for each item.
#pragma once

#include <cstdint>

namespace warpwalk::engine::gpu {

// Where to fetch some bytes, and where to put them.
struct Fetch {
  uint64_t source = 0;
  uint32_t slot = 0;
  uint16_t bytes = 0;  // at least 1
  uint16_t shift = 0;  // in bits
};
static_assert(sizeof(Fetch) == 16);

// gather(slots, fetches, count) ors each fetch's bytes into its slot.
// counting(slots, first, count) writes first + i to slot i.
inline constexpr const char* gather_ptx = R"(
.version 6.3
.target sm_75
.address_size 64

.visible .entry gather(.param .u64 slots, .param .u64 fetches, .param .u32 count) {
  .reg .pred %p;
  .reg .b32 %i, %n, %block, %width, %slot, %bytes, %shift;
  .reg .b64 %at, %source, %byte, %value;
  mov.u32 %i, %tid.x;
  mov.u32 %block, %ctaid.x;
  mov.u32 %width, %ntid.x;
  mad.lo.u32 %i, %block, %width, %i;
  ld.param.u32 %n, [count];
  setp.ge.u32 %p, %i, %n;
  @%p ret;
  ld.param.u64 %at, [fetches];
  mad.wide.u32 %at, %i, 16, %at;
  ld.global.u64 %source, [%at];
  ld.global.u32 %slot, [%at+8];
  ld.global.u16 %bytes, [%at+12];
  ld.global.u16 %shift, [%at+14];
  mov.u64 %value, 0;
next_byte:
  ld.global.u8 %byte, [%source];
  shl.b64 %byte, %byte, %shift;
  or.b64 %value, %value, %byte;
  add.u64 %source, %source, 1;
  add.u32 %shift, %shift, 8;
  sub.u32 %bytes, %bytes, 1;
  setp.ne.u32 %p, %bytes, 0;
  @%p bra next_byte;
  ld.param.u64 %at, [slots];
  mad.wide.u32 %at, %slot, 8, %at;
  red.global.or.b64 [%at], %value;
  ret;
}

.visible .entry counting(.param .u64 slots, .param .u64 first, .param .u32 count) {
  .reg .pred %p;
  .reg .b32 %i, %n, %block, %width;
  .reg .b64 %at, %value;
  mov.u32 %i, %tid.x;
  mov.u32 %block, %ctaid.x;
  mov.u32 %width, %ntid.x;
  mad.lo.u32 %i, %block, %width, %i;
  ld.param.u32 %n, [count];
  setp.ge.u32 %p, %i, %n;
  @%p ret;
  ld.param.u64 %value, [first];
  mad.wide.u32 %value, %i, 1, %value;
  ld.param.u64 %at, [slots];
  mad.wide.u32 %at, %i, 8, %at;
  st.global.u64 [%at], %value;
  ret;
}
)";

}  // namespace warpwalk::engine::gpu
