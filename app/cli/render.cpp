// warpwalk render
#include <algorithm>

#include "base/text.hpp"
#include "cli/target.hpp"

namespace warpwalk::cli {

Result<int> render(const Arguments& arguments) {
  const std::vector<std::string_view> sides = split(arguments.size, 'x');
  const uint64_t width = parse_value(sides.front(), Type::u32).value_or(0);
  const uint64_t height = parse_value(sides.back(), Type::u32).value_or(0);
  if (sides.size() != 2 || width < 320 || height < 180 || std::max(width, height) > 8192) {
    return fail("--size is WIDTHxHEIGHT, from 320x180 to 8192x8192, not '{}'", arguments.size);
  }
  if (const Path kind = Path(arguments.output).extension(); kind != ".png" && kind != ".PNG") {
    return fail_at({arguments.output}, "render writes PNG, so the name must end in .png");
  }
  std::vector<std::string> views = gui::lens_names(!is_kernel_file(arguments.target));
  views.insert(views.begin(), "window");
  if (!std::ranges::contains(views, arguments.view))
    return fail("{}", unknown_choice("view", arguments.view, views));
  gui::Start start = TRY(prepare_start(arguments));
  start.light = arguments.theme == "light";
  start.figure_only = arguments.view != "window";
  if (start.figure_only) start.lens = arguments.view;
  const int status = report_trouble(*start.run);
  TRY(gui::render_to_file(std::move(start), static_cast<int>(width), static_cast<int>(height),
                          arguments.output));
  return status;
}

}  // namespace warpwalk::cli
