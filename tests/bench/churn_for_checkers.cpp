// Four threads that churn maps of strings. docs/check.md times it under three checkers.
#include <cstdio>
#include <map>
#include <string>
#include <thread>
#include <vector>

long churn(unsigned seed) {
  std::map<unsigned, std::vector<std::string>> table;
  long total = 0;
  for (int step = 0; step < 100'000; ++step) {
    seed = seed * 1664525 + 1013904223;
    auto& words = table[seed >> 22];
    words.emplace_back(20 + (seed >> 10) % 100, 'x');
    total += static_cast<long>(words.size());
    if (words.size() > 4) table.erase(seed >> 22);
  }
  return total;
}

int main() {
  std::vector<std::thread> threads;
  long totals[4] = {};
  for (unsigned i = 0; i < 4; ++i) threads.emplace_back([&, i] { totals[i] = churn(i); });
  for (std::thread& thread : threads) thread.join();
  std::printf("%ld\n", totals[0] + totals[1] + totals[2] + totals[3]);
}
