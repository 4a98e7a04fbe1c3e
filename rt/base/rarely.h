// On a path of a dozen instructions, each jump that is taken shows. This keeps the usual case
// straight.
#pragma once

namespace bobbin {

[[gnu::always_inline]] constexpr bool rarely(bool condition) {
  return __builtin_expect(condition, false);
}

}  // namespace bobbin
