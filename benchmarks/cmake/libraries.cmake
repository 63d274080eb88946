# The libraries of single families. A family that lacks one still builds, and says what it lacks.

# Defines PGASWATCH_HAS_<package> for the family's sources when it finds the library.
function(use_library family package header name)
  if(NOT TARGET ${family})
    return()
  endif()
  set(places HINTS ENV ${package}_ROOT PATHS "${PROJECT_SOURCE_DIR}/../.venv/tools")
  find_path(PGASWATCH_${package}_INCLUDE ${header} ${places} PATH_SUFFIXES include)
  find_library(PGASWATCH_${package}_LIBRARY ${name} ${places} PATH_SUFFIXES lib lib64)
  set(library "${PGASWATCH_${package}_LIBRARY}")
  if(NOT PGASWATCH_${package}_INCLUDE OR NOT library)
    message(STATUS "${package}: not found; set ${package}_ROOT")
    return()
  endif()
  message(STATUS "${package}: ${library}")

  # The library's folder joins the program's search path, and may also hold an MPI that would then
  # stand in for the one under test. So the program sees a folder with this library alone.
  set(alone "${PROJECT_BINARY_DIR}/libraries/${package}")
  file(MAKE_DIRECTORY "${alone}")
  file(GLOB versions "${library}*")
  foreach(version IN LISTS versions)
    get_filename_component(file "${version}" NAME)
    file(CREATE_LINK "${version}" "${alone}/${file}" SYMBOLIC)
  endforeach()
  get_filename_component(file "${library}" NAME)
  target_link_libraries(${family} PRIVATE "${alone}/${file}")
  target_include_directories(${family} SYSTEM PRIVATE "${PGASWATCH_${package}_INCLUDE}")
  target_compile_definitions(${family} PRIVATE PGASWATCH_HAS_${package})
endfunction()

if(TARGET threads)
  target_link_options(threads INTERFACE -pthread)
endif()
use_library(ft FFTW fftw3.h fftw3)
use_library(matching ZLIB zlib.h z)
