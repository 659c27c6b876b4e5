// A sweep that fills in point by point, on a thread of its own.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

#include "analysis/counters.hpp"
#include "lesson/sweep.hpp"

namespace warpwalk::lesson {

struct Reading {
  double value = 0;
  std::string note;  // what binds an occupancy, or where a time is from
};

struct Readings {
  analysis::Counters counters;
  Result<Reading> occupancy;  // of the first launch, in percent
  Result<Reading> time;       // in milliseconds, at full size
};

// A fault in the kernel is an error here. With `timed` unset, there is no time.
Result<Readings> take_readings(const Outcome& outcome, int architecture, bool timed);

class SweepJob {
 public:
  // `wake` is called on the other thread after each point.
  SweepJob(std::vector<SweepPoint> planned, int architecture, bool timed,
           std::function<void()> wake);

  const std::vector<SweepPoint> points;

  // Those of the first points, as far as it has come.
  [[nodiscard]] std::vector<Result<Readings>> results() const;
  [[nodiscard]] bool running() const { return running_; }
  void cancel() { thread_.request_stop(); }

 private:
  mutable std::mutex mutex_;
  std::vector<Result<Readings>> results_;
  std::atomic<bool> running_ = true;
  std::jthread thread_;
};

}  // namespace warpwalk::lesson
