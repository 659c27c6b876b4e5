#include "compile/cache.hpp"

#include <unistd.h>

#include "base/files.hpp"

namespace warpwalk::compile {
namespace {

// Each entry starts with its whole key, so two keys with one hash cannot be taken for each other.
Path cache_entry(const std::string& key) {
  return cache_folder() / "ptx" / say("{:016x}", std::hash<std::string>{}(key));
}

}  // namespace

std::optional<std::string> recall(const std::string& key) {
  const auto entry = read_text(cache_entry(key));
  if (!entry || !entry->starts_with(key)) return std::nullopt;
  return entry->substr(key.size());
}

void remember(const std::string& key, const std::string& text) {
  const Path entry = cache_entry(key);
  const Path unfinished = say("{}.{}", entry.string(), gettid());
  std::error_code ignored;
  std::filesystem::create_directories(entry.parent_path(), ignored);
  if (write_file(unfinished, key + text)) std::filesystem::rename(unfinished, entry, ignored);
  std::filesystem::remove(unfinished, ignored);
}

}  // namespace warpwalk::compile
