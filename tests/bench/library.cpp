// The C++ library, which is the same on both runtimes, at work on top of each.
#include <map>
#include <mutex>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench.h"

namespace {

// Each flag is run once, then found done `size` times.
void call_once(long steps) {
  for (long step = 0; step < steps; ++step) {
    std::once_flag flag;
    for (long i = 0; i <= size; ++i) std::call_once(flag, [] { KEEP(size); });
  }
}

[[gnu::noinline]] void fail_at_depth(int depth) {
  if (depth == 0) throw std::runtime_error("failure");
  const std::string local(32, 'x');
  fail_at_depth(depth - 1);
  KEEP(local.data());
}

void* throw_and_catch(void* steps) {
  for (long i = 0; i < *static_cast<long*>(steps); ++i) {
    try {
      fail_at_depth(3);
    } catch (const std::exception& error) {
      KEEP(error.what());
    }
  }
  return nullptr;
}

void throw_in_threads(long steps) { together(size, throw_and_catch, steps); }

std::string random_word(uint32_t& random) {
  return "a word numbered " + std::to_string(random_below(&random, 1'000'000));
}

// Joins `size` words, and splits them again.
void strings(long steps) {
  for (long step = 0; step < steps; ++step) {
    uint32_t random = 0;
    std::string text;
    for (long i = 0; i < size; ++i) text += random_word(random) + ',';
    std::vector<std::string> words;
    for (size_t from = 0, to = 0; (to = text.find(',', from)) != std::string::npos; from = to + 1) {
      words.push_back(text.substr(from, to - from));
    }
    KEEP(words.data());
  }
}

void maps(long steps) {
  for (long step = 0; step < steps; ++step) {
    uint32_t random = 0;
    std::map<std::string, long> counts;
    for (long i = 0; i < size; ++i) ++counts[random_word(random)];
    random = 0;
    for (long i = 0; i < size / 2; ++i) counts.erase(random_word(random));
    KEEP(counts.size());
  }
}

// Writes `size` lines, and reads them back.
void streams(long steps) {
  for (long step = 0; step < steps; ++step) {
    std::stringstream stream;
    for (long i = 0; i < size; ++i) stream << i << " word " << static_cast<double>(i) / 7 << '\n';
    long whole = 0;
    std::string word;
    double fraction = 0;
    while (stream >> whole >> word >> fraction) KEEP(whole);
  }
}

}  // namespace

int main(int argc, char** argv) {
  const Workload workloads[] = {
      {"once", call_once, nullptr}, {"throw", throw_in_threads, nullptr},
      {"string", strings, nullptr}, {"map", maps, nullptr},
      {"stream", streams, nullptr}, {},
  };
  return run_workload(argc, argv, workloads);
}
