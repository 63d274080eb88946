# Measures the build of the runtime's small program, for its variant to report.
# runtimes/CMakeLists.txt includes this for each runtime, with `folder`, `runtime` and `variant` set.

if(NOT TARGET weigh)
  add_executable(weigh EXCLUDE_FROM_ALL "${folder}/weigh/main.cpp")
endif()
set(small "${folder}/${runtime}/small/program.cpp")
set(output "${CMAKE_CURRENT_BINARY_DIR}/small-${runtime}")
file(MAKE_DIRECTORY "${output}")
# With no compiler cache, which would hide the cost.
add_custom_command(OUTPUT "${output}/cost.hpp" DEPENDS weigh "${small}" VERBATIM
  COMMAND weigh "${small}" "${output}" env CMAKE_CXX_COMPILER_LAUNCHER= CCACHE_DISABLE=1
          sh "${PROJECT_SOURCE_DIR}/cmake/use-wrapper.sh" "${PGASWATCH_${runtime}_WRAPPER}"
          "${CMAKE_CXX_COMPILER}" -std=c++17 -O2)
target_sources(${variant} PRIVATE "${output}/cost.hpp")
target_include_directories(${variant} PRIVATE "${output}")
