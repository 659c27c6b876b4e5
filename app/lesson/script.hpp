// A Lua state that cannot reach files, programs or the clock, with limits on its work and memory.
#pragma once

#include <functional>
#include <list>
#include <lua.hpp>
#include <memory>
#include <optional>
#include <stop_token>

#include "base/files.hpp"

namespace warpwalk::lesson {

class Script {
 public:
  // Gives the number of results that it pushed. Lua's errors skip C++ destructors, so a function
  // reports through its Result and never calls luaL_check* or lua_call.
  using Function = std::function<Result<int>()>;

  explicit Script(std::stop_token stop);
  Script(const Script&) = delete;

  [[nodiscard]] lua_State* state() const { return state_.get(); }
  void push(Function function);
  void define(const char* name, Function function);

  // Calls the function that lies under its arguments on the stack.
  Result<> call(int arguments, int results);
  Result<> run(const Path& file);

 private:
  static void* allocate(void* script, void* block, size_t old_size, size_t new_size);
  static void tick(lua_State* lua, lua_Debug* where);
  static int dispatch(lua_State* lua);

  std::stop_token stop_;
  size_t bytes_ = 0;
  uint64_t ticks_ = 0;
  std::string file_;
  std::optional<Diagnostic> failure_;  // kept whole, since Lua would make it a string
  std::list<Function> functions_;
  std::unique_ptr<lua_State, void (*)(lua_State*)> state_;
};

}  // namespace warpwalk::lesson
