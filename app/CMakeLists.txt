# One library per folder. A layer may use only those declared before it.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  if(NOT sources)
    return()
  endif()
  add_library(ww_${name} STATIC ${sources})
  target_include_directories(ww_${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(ww_${name} PUBLIC ${ARGN})
endfunction()

add_layer(base Threads::Threads)
add_layer(input ww_base)
