#include "base/scalar.hpp"

#include <gmock/gmock.h>

namespace warpwalk {
namespace {

using testing::HasSubstr;

std::string reread(std::string_view text, Type type) {
  const auto bits = parse_value(text, type);
  return bits ? format_value(*bits, type) : bits.error().message;
}

TEST(Scalar, KeepsTheEndsOfEachRange) {
  EXPECT_EQ(reread("-128", Type::s8), "-128");
  EXPECT_EQ(reread("18446744073709551615", Type::u64), "18446744073709551615");
  EXPECT_EQ(reread("-9223372036854775808", Type::s64), "-9223372036854775808");
  EXPECT_EQ(reread("65504", Type::f16), "65504");
}

TEST(Scalar, RefusesWhatWouldWrap) {
  EXPECT_EQ(reread("128", Type::s8), "128 does not fit in i8");
  EXPECT_EQ(reread("-1", Type::u32), "-1 does not fit in u32");
  EXPECT_EQ(reread("1e40", Type::f32), "1e40 does not fit in f32");
  EXPECT_THAT(reread("18446744073709551616", Type::u64), HasSubstr("does not fit"));
  EXPECT_EQ(reread("2.5", Type::s32), "2.5 is not a whole number");
  EXPECT_EQ(reread("--2", Type::s32), "'--2' is not a number");
}

TEST(Scalar, TakesNumbersAsPeopleTypeThem) {
  EXPECT_EQ(reread(" +7 ", Type::s32), "7");
  EXPECT_EQ(reread("−7", Type::s32), "-7");
  EXPECT_EQ(reread("3.0", Type::s32), "3");
  EXPECT_EQ(reread("1E+03", Type::s32), "1000");
  EXPECT_EQ(reread("0xff", Type::u8), "255");
  EXPECT_EQ(reread("1.5", Type::bf16), "1.5");
}

}  // namespace
}  // namespace warpwalk
