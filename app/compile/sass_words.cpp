#include "compile/sass_words.hpp"

#include <utility>

namespace warpwalk::compile {
namespace {

using enum SassMeaning::Access;

// The first that matches counts.
constexpr std::pair<std::string_view, SassMeaning> meanings[] = {
    {"LDG", {"load from global", read}},
    {"LDS", {"load from shared", read}},
    {"LDL", {"load from local", read}},
    {"LD", {"load, any space", read}},
    {"STG", {"store to global", write}},
    {"STS", {"store to shared", write}},
    {"STL", {"store to local", write}},
    {"ST", {"store, any space", write}},
    {"ATOMG", {"atomic on global", write}},
    {"ATOMS", {"atomic on shared", write}},
    {"ATOM", {"atomic, any space", write}},
    {"RED", {"atomic, no result", write}},
    {"REDG", {"atomic, no result", write}},
    {"LDC", {"load a constant"}},
    {"LDCU", {"constant, per warp"}},
    {"ULDC", {"constant, per warp"}},
    {"S2R", {"special register"}},
    {"CS2R", {"special register"}},
    {"S2UR", {"special, per warp"}},
    {"MOV", {"copy"}},
    {"UMOV", {"copy, per warp"}},
    {"IMAD.MOV", {"copy"}},
    {"IMAD.SHL", {"shift left"}},
    {"IMAD.IADD", {"add"}},
    {"IMAD.WIDE", {"a × b + c, 64 bits"}},
    {"IMAD", {"a × b + c"}},
    {"UIMAD", {"a × b + c, per warp"}},
    {"IADD3", {"a + b + c"}},
    {"UIADD3", {"a + b + c, per warp"}},
    {"IADD", {"add"}},
    {"VIADD", {"add"}},
    {"IABS", {"absolute value"}},
    {"IMNMX", {"minimum or maximum"}},
    {"VIMNMX", {"minimum or maximum"}},
    {"FMNMX", {"minimum or maximum"}},
    {"LEA", {"shift, then add"}},
    {"ULEA", {"shift, add, per warp"}},
    {"SHF", {"shift"}},
    {"USHF", {"shift, per warp"}},
    {"LOP3", {"bitwise logic"}},
    {"ULOP3", {"logic, per warp"}},
    {"PLOP3", {"predicate logic"}},
    {"POPC", {"count set bits"}},
    {"FLO", {"find the top set bit"}},
    {"PRMT", {"pick bytes"}},
    {"SEL", {"pick one of two"}},
    {"FSEL", {"pick one of two"}},
    {"ISETP", {"compare"}},
    {"UISETP", {"compare, per warp"}},
    {"FSETP", {"compare floats"}},
    {"DSETP", {"compare doubles"}},
    {"FADD", {"float add"}},
    {"FMUL", {"float multiply"}},
    {"FFMA", {"float a × b + c"}},
    {"HFMA2", {"two half a × b + c"}},
    {"DADD", {"double add"}},
    {"DMUL", {"double multiply"}},
    {"DFMA", {"double a × b + c"}},
    {"FCHK", {"check a division"}},
    {"MUFU.RCP", {"roughly 1 ÷ x"}},
    {"MUFU.RSQ", {"roughly 1 ÷ √x"}},
    {"MUFU.EX2", {"roughly 2 to the x"}},
    {"MUFU.LG2", {"roughly log2 x"}},
    {"MUFU", {"special function"}},
    {"I2F", {"integer to float"}},
    {"I2FP", {"integer to float"}},
    {"F2I", {"float to integer"}},
    {"F2F", {"change precision"}},
    {"SHFL", {"from another lane"}},
    {"VOTE", {"vote in the warp"}},
    {"VOTEU", {"vote in the warp"}},
    {"REDUX", {"reduce in the warp"}},
    {"BAR", {"block barrier"}},
    {"WARPSYNC", {"wait for lanes"}},
    {"MEMBAR", {"memory fence"}},
    {"BSSY", {"set where to rejoin"}},
    {"BSYNC", {"lanes rejoin"}},
    {"BRA", {"branch"}},
    {"CALL", {"call"}},
    {"RET", {"return"}},
    {"EXIT", {"end the thread"}},
    {"NOP", {"nothing"}},
};

}  // namespace

SassMeaning sass_meaning(std::string_view opcode) {
  for (const auto& [name, meaning] : meanings) {
    if (opcode == name || (opcode.starts_with(name) && opcode[name.size()] == '.')) return meaning;
  }
  return {};
}

}  // namespace warpwalk::compile
