# Stand-ins for libcuda.so.1, which the tests load by path.
foreach(name IN ITEMS mock-driver old-mock-driver)
  add_library(${name} MODULE "${CMAKE_CURRENT_LIST_DIR}/mock/driver.cpp")
  target_include_directories(${name} SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  add_dependencies(test-gpu ${name})
endforeach()
target_compile_definitions(old-mock-driver PRIVATE OLD)

find_program(PTXAS ptxas HINTS "${CUDAToolkit_BIN_DIR}" REQUIRED)
target_compile_definitions(test-gpu PRIVATE
  MOCK_DRIVER="$<TARGET_FILE:mock-driver>"
  OLD_MOCK_DRIVER="$<TARGET_FILE:old-mock-driver>"
  PTXAS="${PTXAS}")
