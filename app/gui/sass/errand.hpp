// One piece of work at a time on another thread, for a pane that waits for the assembler.
#pragma once

#include <functional>
#include <future>
#include <optional>
#include <thread>

#include "base/result.hpp"

namespace warpwalk::gui {

template <class T>
class Errand {
 public:
  // Cancels the one before. `wake` is called, on the other thread, when `take` has something.
  void start(std::function<Result<T>(const std::stop_token&)> work, std::function<void()> wake) {
    std::promise<Result<T>> promise;
    answer_ = promise.get_future();
    thread_ = std::jthread([work = std::move(work), wake = std::move(wake),
                            promise = std::move(promise)](const std::stop_token& stop) mutable {
      promise.set_value(work(stop));
      wake();
    });
  }

  [[nodiscard]] bool busy() const { return answer_.valid(); }

  // Gives the answer once.
  std::optional<Result<T>> take() {
    if (!busy() || answer_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
      return std::nullopt;
    return answer_.get();
  }

 private:
  std::future<Result<T>> answer_;
  std::jthread thread_;
};

}  // namespace warpwalk::gui
