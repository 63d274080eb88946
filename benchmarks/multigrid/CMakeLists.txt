# The mathematics of minigmg and hpgmg. Free of any runtime, and so built once.

option(PGASWATCH_OPENMP "Thread the multigrid solvers, if the compiler has OpenMP" ON)

file(GLOB sources CONFIGURE_DEPENDS *.cpp operators/*.cpp)
add_library(multigrid STATIC EXCLUDE_FROM_ALL ${sources})
target_link_libraries(multigrid PUBLIC harness)
target_compile_options(multigrid PRIVATE ${aligned}
  "$<$<CXX_COMPILER_ID:GNU,Clang,IntelLLVM>:-fopenmp-simd>")

if(PGASWATCH_OPENMP)
  # FindOpenMP compiles trial programs, which would slow the first build of every other family.
  find_file(PGASWATCH_GOMP_SPEC libgomp.spec PATHS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES}
            NO_DEFAULT_PATH)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND PGASWATCH_GOMP_SPEC)
    set(OpenMP_CXX_FLAGS -fopenmp)
  else()
    find_package(OpenMP COMPONENTS CXX)
  endif()
  if(OpenMP_CXX_FLAGS)
    separate_arguments(flags NATIVE_COMMAND "${OpenMP_CXX_FLAGS}")
    target_compile_options(multigrid PRIVATE ${flags})
    target_link_options(multigrid INTERFACE ${flags})
  endif()
endif()

foreach(family IN ITEMS minigmg hpgmg)
  if(TARGET ${family})
    target_link_libraries(${family} PUBLIC multigrid)
  endif()
endforeach()

add_executable(smoother-bandwidth EXCLUDE_FROM_ALL bandwidth/main.cpp)
target_link_libraries(smoother-bandwidth PRIVATE multigrid)
target_compile_options(smoother-bandwidth PRIVATE
  "$<$<CXX_COMPILER_ID:GNU,Clang,IntelLLVM>:-fopenmp-simd>")
