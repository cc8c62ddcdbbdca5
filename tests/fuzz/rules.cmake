# `make check-fuzz` builds the fuzzer with clang. Other builds only tell the linters how to read it.
option(WEZK_FUZZ "Build tests/fuzz, which needs clang and WEZK_SANITIZE" OFF)

file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.c)
add_executable(fuzzer EXCLUDE_FROM_ALL ${fuzz_sources})
target_include_directories(fuzzer PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(fuzzer PRIVATE test_support)
if(NOT WEZK_FUZZ)
  return()
endif()

# Tests that need a GPU are configured too, though never built here.
if(NOT TARGET wezk::wgpu_native)
  add_library(wezk::wgpu_native INTERFACE IMPORTED)
endif()

file(GLOB commands CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cli/*.c ${PROJECT_SOURCE_DIR}/cli/hemera/*.c)
list(FILTER commands EXCLUDE REGEX "/main.c$")
add_library(fuzzed_commands STATIC ${commands})
target_compile_definitions(fuzzed_commands PRIVATE wezk_hemera_root_of_pipe=fuzz_root_of_pipe)
target_include_directories(fuzzed_commands PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzzed_commands PRIVATE wezk_static)
target_link_libraries(fuzzer PRIVATE fuzzed_commands)
target_compile_options(fuzzer PRIVATE -Werror)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

set(lists ${CMAKE_CURRENT_LIST_DIR})
foreach(target wezk_objects fuzzed_commands)
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link
                         -fsanitize-coverage-allowlist=${lists}/guiding.txt
                         -fsanitize-ignorelist=${lists}/unchecked.txt)
endforeach()
