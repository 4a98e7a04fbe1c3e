#include "rt/libc/number/natural.h"

#include <array>

namespace bobbin::number {
namespace {

constexpr int kFivesPerLimb = kLimbBits == 64 ? 27 : 13;
constexpr auto kPowersOfFive = [] {
  std::array<Limb, kFivesPerLimb + 1> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 5;
  return powers;
}();

// value = whole * unit + rest, with 0 <= rest < unit even for a negative value.
struct Split {
  int whole;
  unsigned rest;
};

constexpr Split split(int value, int unit) {
  const int whole = (value < 0 ? value - unit + 1 : value) / unit;
  return {whole, static_cast<unsigned>(value - whole * unit)};
}

}  // namespace

// Each exponent splits into a small factor and whole limb-sized steps, up or down. All that
// multiplies comes first; after that, a floor of floors is the floor of the whole quotient.
bool Natural::scale(int twos, int fives) {
  const Split by_two = split(twos, kLimbBits);
  const Split by_five = split(fives, kFivesPerLimb);
  multiply_add(kPowersOfFive[by_five.rest], 0);
  for (int i = 0; i < by_five.whole; ++i) multiply_add(kPowersOfFive.back(), 0);
  multiply_add(Limb{1} << by_two.rest, 0);
  bool inexact = move_limbs(by_two.whole);
  for (int i = 0; i > by_five.whole; --i) inexact |= divide<kPowersOfFive.back()>() != 0;
  return inexact;
}

// Multiplies by 2^(kLimbBits * distance). Returns true if a nonzero limb fell off the low end.
bool Natural::move_limbs(int distance) {
  if (distance == 0 || is_zero()) return false;
  if (distance > 0) {
    size_ += distance;
    for (int i = size_ - 1; i >= 0; --i) limbs_[i] = i >= distance ? limbs_[i - distance] : 0;
    return false;
  }
  const int dropped = std::min(-distance, size_);
  Limb lost = 0;
  for (int i = 0; i < dropped; ++i) lost |= limbs_[i];
  size_ -= dropped;
  for (int i = 0; i < size_; ++i) limbs_[i] = limbs_[i + dropped];
  return lost != 0;
}

}  // namespace bobbin::number
