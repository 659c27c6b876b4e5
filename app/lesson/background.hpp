// Prepares runs on a thread of its own, so that the window never waits.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <thread>

#include "lesson/run.hpp"

namespace warpwalk::lesson {

class Background {
 public:
  // `wake` is called, on the other thread, when `take` has something.
  explicit Background(std::function<void()> wake) : wake_(std::move(wake)) {}
  ~Background() { cancel(); }

  // Replaces any request that has not started.
  void ask(Request request);
  void cancel();

  // Call it often while busy. It gives each finished run once, and starts the next request.
  std::optional<Result<RunPtr>> take();
  [[nodiscard]] bool busy() const { return running_.valid(); }
  // Since the present run started.
  [[nodiscard]] std::chrono::steady_clock::duration waited() const;

 private:
  void start();

  std::function<void()> wake_;
  std::optional<Request> waiting_;
  std::stop_source stop_;
  std::chrono::steady_clock::time_point started_;
  std::future<Result<RunPtr>> running_;
  std::jthread thread_;
};

}  // namespace warpwalk::lesson
