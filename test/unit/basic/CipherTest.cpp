#include <gtest/gtest.h>

#include <string>

#include "frontend/basic/Cipher.h"

namespace inclint {
namespace {

// The values are those of Python's `hashlib.blake2b`.
TEST(Digest, IsBlake2b) {
  EXPECT_EQ(digestOf("").front(), 0x03590142f7026a78U);
  EXPECT_EQ(digestOf("").back(), 0xcee29bfe1a706fd5U);
  EXPECT_EQ(digestOf("abc").front(), 0x0d4d1c983fa580baU);
  EXPECT_EQ(digestOf("abc").back(), 0x239900d4ed8623b9U);
  EXPECT_EQ(digestOf(std::string(128, 'x')).front(), 0x55d1152eea912b08U);
  EXPECT_EQ(digestOf(std::string(128, 'x')).back(), 0x915b11e273917d72U);
  EXPECT_EQ(digestOf(std::string(300, '\xe9')).front(), 0x2b2a10bea583573eU);
  EXPECT_EQ(digestOf(std::string(300, '\xe9')).back(), 0xc4a5966f90a59ff3U);
}

TEST(Cipher, OpensOnlyWithTheSameInputs) {
  const std::string text(200, 'a');
  const std::string bytes = Cipher().with("one").with("two").encrypt(text);
  EXPECT_EQ(bytes.find("aaaaaaaa"), std::string::npos);
  EXPECT_EQ(Cipher().with("one").with("two").decrypt(bytes), text);
  EXPECT_FALSE(Cipher().with("one").decrypt(bytes));
  EXPECT_FALSE(Cipher().with("two").with("one").decrypt(bytes));
  EXPECT_FALSE(Cipher().with("onet").with("wo").decrypt(bytes));
  EXPECT_FALSE(Cipher().decrypt(""));
}

TEST(Cipher, RepeatsNoKeystream) {
  const std::string text(200, 'a');
  const std::string bytes = Cipher().encrypt(text);
  const std::string tail = bytes.substr(bytes.size() - 16);
  EXPECT_EQ(bytes.find(tail), bytes.size() - 16);
  EXPECT_EQ(Cipher().encrypt(text).find(tail), std::string::npos);
}

}  // namespace
}  // namespace inclint
