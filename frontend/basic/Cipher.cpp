#include "frontend/basic/Cipher.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <random>

#include "frontend/basic/Codec.h"

namespace inclint {
namespace {

using DigestBlock = std::array<std::uint64_t, 16>;

constexpr Digest kInitialVector = {0x6a09e667f3bcc908U, 0xbb67ae8584caa73bU, 0x3c6ef372fe94f82bU, 0xa54ff53a5f1d36f1U,
                                   0x510e527fade682d1U, 0x9b05688c2b3e6c1fU, 0x1f83d9abfb41bd6bU, 0x5be0cd19137e2179U};
/// For each round, the order in which it takes a block's words, as hexadecimal digits.
constexpr std::array<std::uint64_t, 12> kWordOrders = {0x0123456789abcdefU, 0xea489fd61c02b753U, 0xb8c052fdae367194U,
                                                       0x7931dcbe265a40f8U, 0x905724afe1bc683dU, 0x2c6a0b834d75fe19U,
                                                       0xc51fed4a0763928bU, 0xdb7ec13950f4862aU, 0x6fe9b308c2d714a5U,
                                                       0xa2847615fb9e3cd0U, 0x0123456789abcdefU, 0xea489fd61c02b753U};
/// Zeros in front of a text, which only the right key gives back.
constexpr std::string_view kKeyCheck("\0\0\0\0\0\0\0\0", 8);

inline void mixWords(std::uint64_t& a, std::uint64_t& b, std::uint64_t& c, std::uint64_t& d, std::uint64_t first,
                     std::uint64_t second) {
  a += b + first;
  d = std::rotr(d ^ a, 32);
  c += d;
  b = std::rotr(b ^ c, 24);
  a += b + second;
  d = std::rotr(d ^ a, 16);
  c += d;
  b = std::rotr(b ^ c, 63);
}

void compressBlock(Digest& state, const DigestBlock& block, std::uint64_t bytesSoFar, bool isLast) {
  DigestBlock v{};
  std::ranges::copy(kInitialVector, std::ranges::copy(state, v.begin()).out);
  v[12] ^= bytesSoFar;
  v[14] = isLast ? ~v[14] : v[14];
  for (const std::uint64_t order : kWordOrders) {
    const auto word = [&](unsigned turn) { return block[(order >> (60 - 4 * turn)) & 0xfU]; };
    mixWords(v[0], v[4], v[8], v[12], word(0), word(1));
    mixWords(v[1], v[5], v[9], v[13], word(2), word(3));
    mixWords(v[2], v[6], v[10], v[14], word(4), word(5));
    mixWords(v[3], v[7], v[11], v[15], word(6), word(7));
    mixWords(v[0], v[5], v[10], v[15], word(8), word(9));
    mixWords(v[1], v[6], v[11], v[12], word(10), word(11));
    mixWords(v[2], v[7], v[8], v[13], word(12), word(13));
    mixWords(v[3], v[4], v[9], v[14], word(14), word(15));
  }
  for (std::size_t i = 0; i < state.size(); ++i)
    state[i] ^= v[i] ^ v[i + state.size()];
}

Digest emptyDigestState() {
  Digest state = kInitialVector;
  state[0] ^= 0x01010000U | sizeof(Digest);
  return state;
}

std::uint64_t nextNonce() {
  static std::atomic<std::uint64_t> next = [] {
    std::random_device device;
    return std::uniform_int_distribution<std::uint64_t>()(device);
  }();
  return next++;
}

}  // namespace

Digest digestOf(std::string_view bytes) {
  Digest state = emptyDigestState();
  for (std::size_t done = 0; done == 0 || done < bytes.size(); done += sizeof(DigestBlock)) {
    const std::string_view part = bytes.substr(done, sizeof(DigestBlock));
    DigestBlock block{};
    for (std::size_t i = 0; i < part.size(); ++i)
      block[i / 8] |= std::uint64_t{static_cast<unsigned char>(part[i])} << (8 * (i % 8));
    compressBlock(state, block, done + part.size(), done + part.size() == bytes.size());
  }
  return state;
}

Cipher Cipher::with(std::string_view input) const {
  Cipher next;
  next.key_ = digestOf(std::string(reinterpret_cast<const char*>(key_.data()), sizeof key_).append(input));
  return next;
}

/// The keystream is the digests of the key, the nonce and a counter.
void Cipher::applyKeystream(std::uint64_t nonce, std::string& text) const {
  DigestBlock block{};
  std::ranges::copy(key_, block.begin());
  block[key_.size()] = nonce;
  for (std::size_t done = 0; done < text.size(); done += sizeof(Digest)) {
    block[key_.size() + 1] = done;
    Digest stream = emptyDigestState();
    compressBlock(stream, block, sizeof block, /*isLast=*/true);
    const auto* mask = reinterpret_cast<const char*>(stream.data());
    char* part = &text[done];
    for (std::size_t i = 0, size = std::min(sizeof(Digest), text.size() - done); i < size; ++i)
      part[i] = static_cast<char>(part[i] ^ mask[i]);
  }
}

std::string Cipher::encrypt(std::string_view text) const {
  const std::uint64_t nonce = nextNonce();
  std::string body = std::string(kKeyCheck).append(text);
  applyKeystream(nonce, body);
  return Encoder().number(nonce).string(body).take();
}

std::optional<std::string> Cipher::decrypt(std::string_view bytes) const {
  Decoder in(bytes);
  const std::uint64_t nonce = in.number();
  std::string body(in.string());
  applyKeystream(nonce, body);
  if (!body.starts_with(kKeyCheck))
    return std::nullopt;
  body.erase(0, kKeyCheck.size());
  return body;
}

}  // namespace inclint
