# One program for each family and runtime; for UPC++, one for each completion mode.

find_program(PGASWATCH_upcxx_WRAPPER NAMES upcxx DOC "UPC++'s compiler wrapper")
find_program(PGASWATCH_gasnet_WRAPPER NAMES gasnet_trace upcxx
             DOC "gasnet_trace of a GASNet installation, or the wrapper of a UPC++ that holds one")
find_program(PGASWATCH_shmem_WRAPPER NAMES oshcxx oshc++ oshCC NAMES_PER_DIR
             DOC "OpenSHMEM's C++ compiler wrapper")
find_program(PGASWATCH_mpi_WRAPPER NAMES mpicxx mpic++ NAMES_PER_DIR
             DOC "MPI's C++ compiler wrapper")

include(../cmake/thread-safe.cmake)

# A project has one compiler, and each runtime has a wrapper: a launcher swaps it in.
function(use_wrapper target runtime)
  set(swap ${${target}_environment} sh "${PROJECT_SOURCE_DIR}/cmake/use-wrapper.sh"
           "${PGASWATCH_${runtime}_WRAPPER}")
  set(record sh "${PROJECT_SOURCE_DIR}/cmake/record-link.sh"
             "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${target}.link")
  set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "${swap}"
                                             CXX_LINKER_LAUNCHER "${record};${swap}")
endfunction()

function(add_programs family runtime)
  set(folder "${${family}_folder}")
  # Only so that a new file makes CMake run again.
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/${runtime}/*.cpp")
  execute_process(COMMAND sh "${PROJECT_SOURCE_DIR}/cmake/list-variants.sh" "${folder}" ${runtime}
                  OUTPUT_VARIABLE listed COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^\n]+" lines "${listed}")
  set(programs "")
  foreach(line IN LISTS lines)
    string(REGEX MATCH "(.*)/(.*)/(.*)/(.*)" line "${line}")
    set(program ${CMAKE_MATCH_1})
    set(variant ${program}.${CMAKE_MATCH_2})
    add_library(${variant} OBJECT "${folder}/${runtime}/${CMAKE_MATCH_3}")
    target_compile_definitions(${variant} PRIVATE ${CMAKE_MATCH_4}
      PGASWATCH_FAMILY_NAME="${family}" PGASWATCH_VARIANT_NAME="${runtime}/${CMAKE_MATCH_2}")
    target_compile_options(${variant} PRIVATE $<$<BOOL:${PGASWATCH_FOR_RERUNS}>:-g1>)
    if(CMAKE_MATCH_4 STREQUAL "PGASWATCH_THREAD_SAFE=1")
      use_thread_safe_library(${program} ${variant} ${runtime})
    endif()
    use_wrapper(${variant} ${runtime})
    list(APPEND programs ${program})
    list(APPEND ${program}_variants $<TARGET_OBJECTS:${variant}>)
  endforeach()
  if(programs)
    include("${folder}/programs.cmake" OPTIONAL)
  endif()
  list(REMOVE_DUPLICATES programs)
  foreach(program IN LISTS programs)
    if(NOT DEFINED ${program}_world)
      set(${program}_world ${runtime}-world)
    endif()
    set(objects ${${program}_variants} $<TARGET_OBJECTS:${${program}_world}>)
    add_executable(${program} ${objects})
    target_link_libraries(${program} PRIVATE ${family})
    use_wrapper(${program} ${runtime})
  endforeach()
endfunction()

set(found "")
foreach(runtime IN LISTS PGASWATCH_RUNTIMES)
  if(NOT PGASWATCH_${runtime}_WRAPPER)
    message(STATUS "${runtime}: no compiler wrapper found")
    continue()
  endif()
  message(STATUS "${runtime}: ${PGASWATCH_${runtime}_WRAPPER}")
  list(APPEND found ${runtime})
  add_library(${runtime}-world OBJECT ${runtime}.cpp)
  use_wrapper(${runtime}-world ${runtime})
  foreach(family IN LISTS families)
    add_programs(${family} ${runtime})
  endforeach()
endforeach()

if(NOT found)
  message(FATAL_ERROR "No runtime found: put upcxx, gasnet_trace, oshcxx or mpicxx on PATH")
endif()
