cmake_minimum_required(VERSION 3.21...4.0)
project(pgaswatch_benchmarks LANGUAGES CXX)

option(PGASWATCH_WERROR "Treat compiler warnings as errors" OFF)
set(PGASWATCH_RUNTIMES "upcxx;gasnet;shmem;mpi" CACHE STRING "The runtimes to look for")
option(PGASWATCH_FOR_RERUNS "Give the variants line numbers, for profiles" OFF)
set(PGASWATCH_FOLDERS "" CACHE STRING "Folders that each hold a family of your own")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_compile_options(-Wall -Wextra $<$<BOOL:${PGASWATCH_WERROR}>:-Werror>)
# So that the runner can place each function by itself.
add_compile_options($<$<CXX_COMPILER_ID:GNU,Clang,IntelLLVM>:-ffunction-sections>)
include_directories("${PROJECT_SOURCE_DIR}")

file(WRITE "${PROJECT_BINARY_DIR}/compiler.txt"
     "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

# Free of any runtime, and so built once. Aligned, so that a runtime's size cannot move its speed.
set(aligned "$<$<CXX_COMPILER_ID:GNU,Clang,IntelLLVM>:-falign-functions=64>")
file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.cpp)
add_library(harness STATIC ${harness_sources})
target_compile_options(harness PRIVATE ${aligned})

# A family of your own includes its headers as a shipped one does: "families/NAME/...".
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/own/families")
include_directories("${PROJECT_BINARY_DIR}/own")
foreach(folder IN LISTS PGASWATCH_FOLDERS)
  get_filename_component(family "${folder}" NAME)
  file(CREATE_LINK "${folder}" "${PROJECT_BINARY_DIR}/own/families/${family}" SYMBOLIC)
endforeach()

file(GLOB shipped CONFIGURE_DEPENDS families/*)
set(families "")
foreach(folder IN LISTS shipped PGASWATCH_FOLDERS)
  get_filename_component(family "${folder}" NAME)
  set(${family}_folder "${folder}")
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  if(sources)
    list(APPEND families ${family})
    add_library(${family} STATIC ${sources})
    target_compile_options(${family} PRIVATE ${aligned})
    target_link_libraries(${family} PUBLIC harness)
  elseif(folder IN_LIST PGASWATCH_FOLDERS)
    list(APPEND families ${family})
    add_library(${family} INTERFACE)
    target_link_libraries(${family} INTERFACE harness)
  endif()
endforeach()
# A reproducer has it only if its one family needs it.
if(EXISTS "${PROJECT_SOURCE_DIR}/multigrid")
  add_subdirectory(multigrid)
endif()
include(cmake/libraries.cmake)

# Whatever depends on a runtime is built under runtimes/ and bin/.
add_subdirectory(runtimes)
