#include "toolchain/inspect/libraries.h"

#include <glob.h>

#include <span>

#include "toolchain/driver/installation.h"
#include "toolchain/support/error.h"

namespace bobbin::toolchain::inspect {
namespace {

// glibc looks in ld.so.cache, which ldconfig makes from the folders that these files list.
void add_configured_folders(const std::string& pattern, Strings& folders, int depth = 0) {
  constexpr int kDeepestInclude = 4;
  glob_t files{};
  if (depth > kDeepestInclude || glob(pattern.c_str(), 0, nullptr, &files) != 0) return;
  const std::unique_ptr<glob_t, void (*)(glob_t*)> owner(&files, globfree);
  for (const fs::path file : std::span(files.gl_pathv, files.gl_pathc)) {
    for (const std::string& line : lines_of(read_file(file))) {
      const Strings words = split(line.substr(0, line.find('#')));
      if (words.size() == 2 && words[0] == "include") {
        add_configured_folders(file.parent_path() / words[1], folders, depth + 1);
      } else if (words.size() == 1) {
        folders += words;
      }
    }
  }
}

Strings system_folders(const Target& target) {
  Strings folders;
  if (!is_host(target)) folders.push_back(sysroot(target) / "lib");
  add_configured_folders("/etc/ld.so.conf", folders);
  for (const fs::path root : {"/lib", "/usr/lib"}) {
    folders += {root / arch::multiarch_name(target), root.string() + std::to_string(target.bits)};
  }
  return folders + Strings{"/lib", "/usr/lib"};
}

std::string expand(std::string text, const Module& owner) {
  // The kernel resolves links on the way to a program. A library keeps the path it was found by.
  const fs::path file = owner.is_program() ? fs::canonical(owner.path) : fs::absolute(owner.path);
  const std::string lib = fs::path("lib") / arch::multiarch_name(*owner.target);
  for (const char* name : {"$LIB", "${LIB}"}) text = replace_all(text, name, lib);
  for (const char* name : {"$ORIGIN", "${ORIGIN}"}) {
    text = replace_all(text, name, file.parent_path().string());
  }
  return text;
}

void add_folders(const std::string& list, const Module& owner, Strings& folders) {
  if (list.empty()) return;
  for (const std::string& entry : lines_of(replace_all(list, ":", "\n") + '\n')) {
    folders.push_back(entry.empty() ? "." : expand(entry, owner));
  }
}

// A loader passes over a library for another machine, and goes on looking.
bool is_for(const Target& target, const fs::path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error) && ElfFile(path).target().name == target.name;
}

}  // namespace

Strings preloads_of_environment() { return split(environment("LD_PRELOAD"), ": "); }

bool is_part_of_glibc(std::string_view file_name) {
  return has({"libc.so.6", "libpthread.so.0", "libdl.so.2", "librt.so.1", "libutil.so.1"},
             file_name) ||
         file_name.starts_with("ld-linux") || file_name.starts_with("ld64.so");
}

Libraries::Libraries(const Module& program, Runtime runtime)
    : program_(program), runtime_(runtime), system_folders_(system_folders(*program.target)) {}

Strings Libraries::folders_for(const Modules& askers) const {
  Strings folders;
  const Module& asker = *askers.front();
  for (const Module* ancestor : askers) {
    if (!asker.runpath && !ancestor->runpath) add_folders(ancestor->rpath, *ancestor, folders);
  }
  add_folders(environment("LD_LIBRARY_PATH"), program_, folders);
  add_folders(asker.runpath.value_or(""), asker, folders);
  return folders + system_folders_;
}

const Module* Libraries::read(const fs::path& path) {
  std::unique_ptr<Module>& module = by_file_[fs::weakly_canonical(path)];
  if (!module) module = std::make_unique<Module>(path);
  if (module->target->name != program_.target->name) {
    fail("{}: is for {}, but {} is for {}", path.string(), module->target->name,
         program_.path.string(), program_.target->name);
  }
  if (module->kind != ElfKind::kLibrary) fail("{}: is not a shared library", path.string());
  return module.get();
}

const Module* Libraries::find(const std::string& name, const Modules& askers) {
  if (runtime_ == Runtime::kBobbin && is_part_of_glibc(fs::path(name).filename().string())) {
    return read(require_runtime(*program_.target) / "libbobbin.so");
  }
  const auto [answer, is_new] = answers_.try_emplace({name, askers}, nullptr);
  if (!is_new) return answer->second;
  if (name.contains("/")) {
    const fs::path path = expand(name, *askers.front());
    std::error_code error;
    return answer->second = fs::exists(path, error) ? read(path) : nullptr;
  }
  for (const fs::path folder : folders_for(askers)) {
    if (is_for(*program_.target, folder / name)) return answer->second = read(folder / name);
  }
  return nullptr;
}

LinkMap::LinkMap(Libraries& libraries, const Strings& preloads) : libraries_(&libraries) {
  const Module* program = &libraries.program();
  add(program, nullptr);
  if (program->kind != ElfKind::kDynamicProgram) return;
  for (const std::string& name : preloads) load(name, program);
  with_needs(loaded_);
}

Modules LinkMap::open(const Module& library) {
  add(&library, loaded_.front());
  return with_needs({&library});
}

void LinkMap::add(const Module* module, const Module* asker) {
  if (!askers_.try_emplace(module, asker).second) return;
  loaded_.push_back(module);
  if (!module->soname.empty()) by_name_.try_emplace(module->soname, module);
}

const Module* LinkMap::load(const std::string& name, const Module* asker) {
  if (const auto known = by_name_.find(name); known != by_name_.end()) return known->second;
  Modules askers;
  for (const Module* one = asker; one != nullptr; one = askers_[one]) askers.push_back(one);
  const Module* module = libraries_->find(name, askers);
  if (module != nullptr) {
    add(module, asker);
  } else {
    missing_.push_back({name, asker, loaded_.size()});
  }
  return by_name_[name] = module;
}

Modules LinkMap::with_needs(Modules queue) {
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto [entry, is_new] = needs_.try_emplace(queue[next]);
    Modules& needs = entry->second;
    for (const std::string& name : is_new ? queue[next]->needed : Strings{}) {
      if (const Module* module = load(name, queue[next])) needs.push_back(module);
    }
    for (const Module* module : needs) {
      if (!among(queue, module)) queue.push_back(module);
    }
  }
  return queue;
}

}  // namespace bobbin::toolchain::inspect
