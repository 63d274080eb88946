# UPC++ and GASNet are thread-safe only in a library of its own, which an installation may lack.
# The other runtimes are asked as they start.

set(thread_safe_environment env UPCXX_THREADMODE=par GASNET_THREADMODE=par)

# Sets the caller's PROGRAM_world, and the environment in which each target's wrapper runs.
function(use_thread_safe_library program variant runtime)
  if(NOT runtime MATCHES "^(upcxx|gasnet)$")
    return()
  endif()
  set(probe "${CMAKE_CURRENT_BINARY_DIR}/thread-safe")
  file(WRITE "${probe}.cpp" "int main() {}\n")
  execute_process(
    COMMAND ${thread_safe_environment} sh "${PROJECT_SOURCE_DIR}/cmake/use-wrapper.sh"
            "${PGASWATCH_${runtime}_WRAPPER}" "${CMAKE_CXX_COMPILER}" "${probe}.cpp" -o "${probe}"
    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    target_compile_definitions(${variant} PRIVATE PGASWATCH_LACKS_THREAD_SAFE_LIBRARY)
    return()
  endif()

  set(world ${runtime}-thread-safe-world)
  if(NOT TARGET ${world})
    add_library(${world} OBJECT ${runtime}.cpp)
    set(${world}_environment ${thread_safe_environment})
    use_wrapper(${world} ${runtime})
  endif()
  set(${program}_world ${world} PARENT_SCOPE)
  set(${program}_environment ${thread_safe_environment} PARENT_SCOPE)
  set(${variant}_environment ${thread_safe_environment} PARENT_SCOPE)
endfunction()
