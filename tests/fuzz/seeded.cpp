// seeded_fuzz FILE...: the quick form of the fuzzer, which damages each file in the same few
// thousand ways every time.
#include <cstdio>
#include <fstream>
#include <iterator>
#include <random>
#include <span>
#include <vector>

#include "tests/fuzz/read_file.h"

int main(int count, char** arguments) {
  constexpr int kRounds = 5000;
  std::mt19937 random(1);
  for (const char* path : std::span(arguments + 1, arguments + count)) {
    std::ifstream stream(path, std::ios::binary);
    const std::vector<std::uint8_t> whole(std::istreambuf_iterator<char>(stream), {});
    files_accepted = 0;
    LLVMFuzzerTestOneInput(whole.data(), whole.size());
    if (files_accepted == 0) {
      std::printf("%s is refused even when whole\n", path);
      return 1;
    }

    // Most of a small library is padding, so the damage goes near bytes that are not zero.
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < whole.size(); ++i) {
      if (whole[i] != 0) places.push_back(i);
    }
    for (int round = 0; round < kRounds; ++round) {
      const std::size_t size = round % 8 == 0 ? 1 + random() % whole.size() : whole.size();
      std::vector<std::uint8_t> copy(whole.data(), whole.data() + size);
      for (auto faults = 1 + random() % 8; faults != 0; --faults) {
        const std::size_t at = places[random() % places.size()] + random() % 4;
        copy[at % size] = static_cast<std::uint8_t>(random() % 2 == 0 ? random() : 0xff);
      }
      LLVMFuzzerTestOneInput(copy.data(), size);
    }
    std::printf("%s: %zu of %d copies were read to the end\n", path, files_accepted - 1, kRounds);
  }
}
