# Everything but stb comes from environment.yml.
find_package(Threads REQUIRED)
find_package(CUDAToolkit 13 REQUIRED)
find_library(EGL_LIBRARY EGL REQUIRED)
find_package(glad CONFIG REQUIRED)
find_package(glfw3 CONFIG REQUIRED)
# ImGui's own package file demands Vulkan and SDL, for back ends that we do not use.
find_library(IMGUI_LIBRARY imgui REQUIRED)
find_package(Fontconfig REQUIRED)
find_package(Lua REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_path(ENVIRONMENT_HEADERS boost/version.hpp REQUIRED)
include_directories(SYSTEM "${ENVIRONMENT_HEADERS}")

find_path(STB_HEADERS stb_image_write.h HINTS /usr/include/stb)
if(NOT STB_HEADERS)
  include(FetchContent)
  FetchContent_Declare(stb
    GIT_REPOSITORY https://github.com/nothings/stb.git
    GIT_TAG 5736b15f7ea0ffb08dd38af21067c314d6a3aae9)
  FetchContent_MakeAvailable(stb)
  set(STB_HEADERS "${stb_SOURCE_DIR}")
endif()
add_library(stb INTERFACE)
target_include_directories(stb SYSTEM INTERFACE "${STB_HEADERS}")
