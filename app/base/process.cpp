#include "base/process.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>
#include <thread>

namespace warpwalk {
namespace {

using File = std::unique_ptr<FILE, int (*)(FILE*)>;

std::string contents(const File& file) {
  std::string text(lseek(fileno(file.get()), 0, SEEK_END), '\0');
  text.resize(std::max<ssize_t>(0, pread(fileno(file.get()), text.data(), text.size(), 0)));
  return text;
}

}  // namespace

Result<Finished> run_process(std::vector<std::string> command, std::string_view input,
                             std::chrono::seconds limit, const std::stop_token& stop) {
  // Files, unlike pipes, never fill up, so neither side can block the other.
  const std::array streams = {File(std::tmpfile(), std::fclose), File(std::tmpfile(), std::fclose),
                              File(std::tmpfile(), std::fclose)};
  if (!streams[0] || !streams[1] || !streams[2] ||
      pwrite(fileno(streams[0].get()), input.data(), input.size(), 0) != std::ssize(input)) {
    return fail("cannot make a temporary file: {}", std::strerror(errno));
  }
  std::vector<char*> arguments(command.size() + 1);
  for (size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int fd = 0; fd < 3; ++fd) {
    posix_spawn_file_actions_adddup2(&actions, fileno(streams[fd].get()), fd);
  }
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return fail("cannot start {}: {}", command[0], std::strerror(error));

  const auto deadline = std::chrono::steady_clock::now() + limit;
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (stop.stop_requested() || std::chrono::steady_clock::now() > deadline) {
      kill(child, SIGKILL);
      waitpid(child, nullptr, 0);
      if (stop.stop_requested()) return fail("cancelled");
      return fail("{} took longer than the limit of {} seconds", command[0], limit.count());
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return Finished{WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                  contents(streams[1]), contents(streams[2])};
}

}  // namespace warpwalk
