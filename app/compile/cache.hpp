// What the toolkit's programs answered before, kept in the user's cache folder.
#pragma once

#include <optional>
#include <string>

namespace warpwalk::compile {

// A key names everything that its text depends on.
std::optional<std::string> recall(const std::string& key);
// The cache only saves time, so a failure to write it is no error.
void remember(const std::string& key, const std::string& text);

}  // namespace warpwalk::compile
