// <libintl.h>. The "C" locale translates nothing, so only the settings need keeping.
#include <libintl.h>
#include <string.h>

#include "rt/base/export.h"
#include "rt/kernel/lock.h"
#include "rt/kernel/pool.h"

namespace bobbin::locale {
namespace {

enum class Kind { kCurrentDomain, kFolder, kCodeset };

// Never freed, since the program may keep the strings. A value that is set again is found again.
struct Setting {
  Kind kind;
  char* domain;
  char* value;
  Setting* older;
};

constinit kernel::Lock lock;
constinit Setting* newest = nullptr;

// Unlinks and returns an equal setting, or makes one. Null if there is no memory.
Setting* take(Kind kind, const char* domain, const char* value) {
  for (Setting** link = &newest; *link; link = &(*link)->older) {
    Setting* old = *link;
    if (old->kind == kind && strcmp(old->domain, domain) == 0 && strcmp(old->value, value) == 0) {
      *link = old->older;
      return old;
    }
  }
  const size_t domain_size = strlen(domain) + 1;
  const size_t value_size = strlen(value) + 1;
  void* block = kernel::allocate(sizeof(Setting) + domain_size + value_size);
  if (!block) return nullptr;
  char* strings = static_cast<char*>(block) + sizeof(Setting);
  memcpy(strings, domain, domain_size);
  memcpy(strings + domain_size, value, value_size);
  return new (block) Setting{kind, strings, strings + domain_size, nullptr};
}

// Changes a setting unless `value` is null, and returns it.
char* configure(Kind kind, const char* domain, const char* value, const char* otherwise) {
  if (!domain || *domain == '\0') return nullptr;
  const kernel::Locked locked(lock);
  if (value) {
    Setting* setting = take(kind, domain, value);
    if (!setting) return nullptr;
    setting->older = newest;
    newest = setting;
  }
  for (Setting* setting = newest; setting; setting = setting->older) {
    if (setting->kind == kind && strcmp(setting->domain, domain) == 0) return setting->value;
  }
  return const_cast<char*>(otherwise);
}

}  // namespace

BOBBIN_EXPORT char* textdomain(const char* domain) noexcept {
  constexpr const char* kDefault = "messages";
  if (domain && *domain == '\0') domain = kDefault;
  return configure(Kind::kCurrentDomain, kDefault, domain, kDefault);
}

BOBBIN_EXPORT char* bindtextdomain(const char* domain, const char* folder) noexcept {
  return configure(Kind::kFolder, domain, folder, "/usr/share/locale");
}

BOBBIN_EXPORT char* bind_textdomain_codeset(const char* domain, const char* codeset) noexcept {
  return configure(Kind::kCodeset, domain, codeset, nullptr);
}

BOBBIN_EXPORT char* gettext(const char* message) noexcept { return const_cast<char*>(message); }

BOBBIN_EXPORT char* dgettext(const char* /*domain*/, const char* message) noexcept {
  return gettext(message);
}

BOBBIN_EXPORT char* dcgettext(const char* /*domain*/, const char* message, int) noexcept {
  return gettext(message);
}

BOBBIN_EXPORT char* ngettext(const char* one, const char* many, unsigned long count) noexcept {
  return gettext(count == 1 ? one : many);
}

BOBBIN_EXPORT char* dngettext(const char* /*domain*/, const char* one, const char* many,
                              unsigned long count) noexcept {
  return ngettext(one, many, count);
}

BOBBIN_EXPORT char* dcngettext(const char* /*domain*/, const char* one, const char* many,
                               unsigned long count, int) noexcept {
  return ngettext(one, many, count);
}

}  // namespace bobbin::locale
