// Time zones against the host's C library, and zone files that are damaged.
// sources: rt/libc/calendar/rule.cpp rt/libc/calendar/zone.cpp
#include "rt/libc/calendar/zone.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <random>
#include <string>
#include <tuple>

namespace bobbin::calendar {
namespace {

std::string zone_file(const std::string& name) {
  std::ifstream file("/usr/share/zoneinfo/" + name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

auto values(const tm& fields) {
  return std::tuple(fields.tm_year, fields.tm_mon, fields.tm_mday, fields.tm_hour, fields.tm_min,
                    fields.tm_sec, fields.tm_wday, fields.tm_yday, fields.tm_isdst,
                    fields.tm_gmtoff);
}

class Zones : public testing::Test {
 protected:
  void TearDown() override {
    unsetenv("TZ");
    tzset();
  }

  // Tries some two centuries from `first` on.
  static void expect_like_host(const Zone& zone, const char* name, Seconds first) {
    setenv("TZ", name, 1);
    tzset();
    std::mt19937 random(1);
    for (time_t time = first; time < first + 70000 * kDay;
         time += static_cast<time_t>(random() % (20 * kDay))) {
      tm ours = {};
      tm theirs = {};
      localtime_r(&time, &theirs);
      ASSERT_EQ(zone.to_fields(time, ours).value_or(LocalTime{}).name, theirs.tm_zone) << name;
      ASSERT_EQ(values(ours), values(theirs)) << name << " at " << time;
      Seconds offset = ours.tm_gmtoff;
      ASSERT_EQ(zone.from_fields(ours, offset), time) << name;
    }
  }
};

TEST_F(Zones, FilesAgreeWithTheHost) {
  for (const char* name :
       {"America/New_York", "Australia/Lord_Howe", "Europe/Dublin", "Pacific/Apia", "Etc/UTC"}) {
    const std::string file = zone_file(name);
    const auto zone = Zone::from_file(file);
    ASSERT_TRUE(zone) << name << " is in the package tzdata";
    expect_like_host(zone.value_or(Zone()), name, -30000 * kDay);
  }
}

TEST_F(Zones, RulesAgreeWithTheHost) {
  for (const char* text : {"CET-1CEST,M3.5.0,M10.5.0/3", "<-03>3<-02>,M10.1.0/0,J50/-1",
                           "AAA-5:30BBB-7,100/1:30,300", "Nowhere/Known"}) {
    expect_like_host(Zone(Rule(text)), text, kDay);
  }
}

TEST_F(Zones, ADamagedFileIsRefusedOrStaysWithinItsBytes) {
  const std::string sound = zone_file("Europe/Dublin");
  ASSERT_FALSE(sound.empty());
  for (std::size_t size = 0; size < sound.rfind('\n', sound.size() - 2); ++size) {
    ASSERT_FALSE(Zone::from_file(sound.substr(0, size))) << size;
  }
  for (std::size_t at = 0; at < sound.size(); ++at) {
    std::string damaged = sound;
    damaged[at] = '\xf0';
    if (const auto zone = Zone::from_file(damaged)) {
      for (Seconds time = -30000 * kDay; time < 30000 * kDay; time += 1000 * kDay) {
        ASSERT_NE(damaged.find(zone->at(time).name), std::string::npos) << at;
      }
    }
  }
}

}  // namespace
}  // namespace bobbin::calendar
