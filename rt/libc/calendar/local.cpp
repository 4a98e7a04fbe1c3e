// TZ names a file under /usr/share/zoneinfo, or is a rule. Without it, /etc/localtime is the file.
#include "rt/libc/calendar/local.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

#include <span>

#include "rt/base/export.h"
#include "rt/base/text.h"
#include "rt/kernel/auxv.h"
#include "rt/kernel/call.h"
#include "rt/kernel/lock.h"
#include "rt/kernel/pool.h"
#include "rt/libc/calendar/zone.h"

BOBBIN_EXPORT char* tzname[2];
BOBBIN_EXPORT long timezone;
BOBBIN_EXPORT int daylight;
constinit char* tzname[2] = {const_cast<char*>("GMT"), const_cast<char*>("GMT")};
constinit long timezone = 0;
constinit int daylight = 0;
BOBBIN_ALIAS(__tzname, tzname);
BOBBIN_ALIAS(__timezone, timezone);
BOBBIN_ALIAS(__daylight, daylight);

namespace bobbin::calendar {
namespace {

constexpr const char* kSystemZone = "/etc/localtime";
constexpr std::string_view kZoneFolder = "/usr/share/zoneinfo/";
constexpr std::size_t kLargestFile = 1 << 20;  // real ones have a few kilobytes

// Bytes from the pool, which stay until they are replaced.
class Buffer {
 public:
  // Empty if there is no memory.
  std::span<char> resize(std::size_t size) {
    if (!bytes_.empty()) kernel::deallocate(bytes_.data(), bytes_.size());
    auto* block = static_cast<char*>(size == 0 ? nullptr : kernel::allocate(size));
    return bytes_ = {block, block ? size : 0};
  }
  std::string_view view() const { return {bytes_.data(), bytes_.size()}; }

 private:
  std::span<char> bytes_;
};

// Enough to notice that a file has been replaced. All zero if there is none.
struct FileStamp {
  std::uint64_t inode, size;
  std::int64_t modified;
  bool operator==(const FileStamp&) const = default;
};

// The program may keep `tm_zone` and `tzname` for ever, so each name is stored once and for good.
struct Name {
  std::string_view text;
  Name* next;
};

// The lock guards all of this, and the three public variables.
constinit kernel::Lock lock;
constinit bool loaded = false;
constinit Buffer setting;  // TZ, or kSystemZone
constinit Buffer file;
constinit FileStamp system_stamp = {};
constinit Zone zone;
constinit Seconds likely_offset = 0;
constinit Name* names = nullptr;

char* lasting(std::string_view text) {
  Name* name = names;
  while (name && name->text != text) name = name->next;
  if (!name) {
    auto* block = static_cast<char*>(kernel::allocate(sizeof(Name) + text.size() + 1));
    if (!block) return const_cast<char*>("");
    char* letters = block + sizeof(Name);
    names = name = new (block) Name{{letters, text.copy(letters, text.size())}, names};
  }
  return const_cast<char*>(name->text.data());
}

FileStamp stamp_of(const char* path) {
  struct statx status = {};
  kernel::call(__NR_statx, AT_FDCWD, path, 0, STATX_BASIC_STATS, &status);
  return {status.stx_ino, status.stx_size, status.stx_mtime.tv_sec};
}

std::optional<Zone> read_zone(const char* path) {
  const std::uint64_t size = stamp_of(path).size;  // 0 for a pipe or a device
  if (size == 0 || size > kLargestFile) return std::nullopt;
  const kernel::Result opened = kernel::call(__NR_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
  if (!opened.ok()) return std::nullopt;
  std::span<char> rest = file.resize(static_cast<std::size_t>(size));
  while (!rest.empty()) {
    const long count = kernel::call(__NR_read, opened.value(), rest.data(), rest.size()).value();
    if (count <= 0) break;
    rest = rest.subspan(static_cast<std::size_t>(count));
  }
  kernel::call(__NR_close, opened.value());
  return rest.empty() ? Zone::from_file(file.view()) : std::nullopt;
}

// A privileged program reads only the system's files for its user.
bool may_read(std::string_view name) {
  if (kernel::auxiliary(AT_SECURE) == 0) return true;
  return !name.contains("../") &&
         (!name.starts_with('/') || name.starts_with(kZoneFolder) || name == kSystemZone);
}

Zone find_zone(std::string_view name) {
  Path path;
  if (!name.starts_with('/')) {
    const char* folder = secure_getenv("TZDIR");
    path.add(folder && *folder != '\0' ? folder : kZoneFolder, "/");
  }
  if (!name.empty() && may_read(name) && !path.add(name).full()) {
    if (const auto found = read_zone(path.c_str())) return *found;
  }
  return Zone(Rule(name.empty() || name == kSystemZone ? "UTC0" : name));
}

void refresh() {
  const char* variable = getenv("TZ");
  std::string_view name = variable ? variable : kSystemZone;
  if (name.starts_with(':')) name.remove_prefix(1);
  // A program that runs for long follows the system to another zone.
  const FileStamp stamp = variable ? FileStamp{} : stamp_of(kSystemZone);
  if (loaded && name == setting.view() && stamp == system_stamp) return;

  loaded = true;
  system_stamp = stamp;
  const std::span<char> copy = setting.resize(name.size());
  name.copy(copy.data(), copy.size());
  zone = find_zone(setting.view());

  const LocalTime standard = zone.latest(false).value_or(LocalTime{});
  const std::optional<LocalTime> summer = zone.latest(true);
  tzname[0] = lasting(standard.name);
  tzname[1] = lasting(summer.value_or(standard).name);
  timezone = -long{standard.offset};
  daylight = summer ? 1 : 0;
}

}  // namespace

void refresh_zone() {
  const kernel::Locked locked(lock);
  refresh();
}

bool to_local(Seconds time, tm& fields) {
  const kernel::Locked locked(lock);
  if (!loaded) refresh();
  const std::optional<LocalTime> local = zone.to_fields(time, fields);
  if (local) fields.tm_zone = tzname[fields.tm_isdst] = lasting(local->name);
  return local.has_value();
}

bool to_utc(Seconds time, tm& fields) {
  if (time < -kFarthest || time > kFarthest || !split(time, fields)) return false;
  fields.tm_isdst = 0;
  fields.tm_gmtoff = 0;
  fields.tm_zone = "GMT";
  return true;
}

Seconds from_local(const tm& fields) {
  const kernel::Locked locked(lock);
  refresh();
  return zone.from_fields(fields, likely_offset);
}

BOBBIN_EXPORT void tzset() noexcept { refresh_zone(); }

}  // namespace bobbin::calendar
