cmake_minimum_required(VERSION 3.25)
file(STRINGS include/wezk/core.h version_line REGEX "define WEZK_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(wezk VERSION ${version} DESCRIPTION "Zero-knowledge proofs on any GPU" LANGUAGES C)

if(MSVC OR CMAKE_C_SIMULATE_ID STREQUAL MSVC)
  message(FATAL_ERROR "On Windows, build with MinGW-w64's GCC or Clang: see docs/install.md.")
endif()

option(WEZK_WEBGPU "Use GPUs, through wgpu-native; without it everything runs on the CPU" ON)
option(WEZK_INSTALL "Have rules to install wezk" ${PROJECT_IS_TOP_LEVEL})
option(WEZK_BUNDLE "Install copies of the run-time libraries that are not the system's" ON)
option(WEZK_TESTS "Build the tests, which need cmocka" OFF)
option(WEZK_WERROR "Treat compiler warnings as errors" OFF)
if(PROJECT_IS_TOP_LEVEL AND UNIX)
  set(WEZK_MPI AUTO CACHE STRING "Build wezk-mpi: ON, OFF, or AUTO for when MPI is found")
endif()
set(WEZK_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
elseif(NOT CMAKE_BUILD_TYPE)
  # Unoptimised arithmetic is many times slower, which a parent project seldom means to choose.
  add_compile_options(-O2)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)
# Designated and partial initializers leave the other members zero on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wvla
                    -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers
                    $<$<BOOL:${WEZK_WERROR}>:-Werror>)
if(CMAKE_C_COMPILER_ID MATCHES Clang)
  # In C an enumeration's constant is an int, and most of ours are plain numbers.
  add_compile_options(-Wno-enum-float-conversion -Wno-enum-enum-conversion)
endif()
if(EMSCRIPTEN)
  # size_t has 32 bits here, and wz_min and its like return 64 even when an operand is a size_t.
  add_compile_options(-Wno-shorten-64-to-32)
else()
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
if(WIN32)
  # The compiler's own libraries go inside, and the main thread gets the stack that it has on Linux.
  add_link_options(-static LINKER:--stack,8388608)
  # Windows looks for a program's libraries beside it.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  # MinGW's isfinite and its like mention a conversion to float that they do not make.
  add_compile_options(-Wno-float-conversion)
endif()
if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL GNU AND NOT CMAKE_SYSTEM_PROCESSOR MATCHES "ARM|arm|aarch")
  # There GCC spills wide vectors as if it had aligned the stack for them (its bug 54412).
  add_compile_options(-Wa,-muse-unaligned-vector-move)
endif()
if(WEZK_SANITIZE)
  add_compile_options(-fsanitize=${WEZK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # A sanitizer's dlopen does not search its caller's path, where the Vulkan loader is. It does
  # search the program's, if that is of the older kind.
  add_link_options(-fsanitize=${WEZK_SANITIZE} $<$<PLATFORM_ID:Linux>:LINKER:--disable-new-dtags>)
endif()

include(cmake/dependencies.cmake)
add_subdirectory(src)

# Under Emscripten the one program is the npm package's module.
if(EMSCRIPTEN)
  add_subdirectory(web)
  return()
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c cli/*/*.c bench/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/cli/main\\.c$")
add_library(wezk_cli STATIC ${cli_sources})
# Of src/, the programs include only base/os; scripts/checks/layers holds them to that.
target_include_directories(wezk_cli PUBLIC . src)
target_link_libraries(wezk_cli PUBLIC wezk_static Threads::Threads)

add_executable(wezk_command cli/main.c)
add_executable(wezk::command ALIAS wezk_command)
set_target_properties(wezk_command PROPERTIES OUTPUT_NAME wezk EXPORT_NAME command)
target_link_libraries(wezk_command PRIVATE wezk_cli)

# What `make` builds.
add_custom_target(wezk_programs)
add_dependencies(wezk_programs wezk_command wezk_rapidsnark)

if(WEZK_MPI STREQUAL AUTO)
  find_package(MPI QUIET COMPONENTS C)
elseif(WEZK_MPI)
  find_package(MPI REQUIRED COMPONENTS C)
endif()
if(WEZK_MPI AND MPI_C_FOUND)
  add_subdirectory(mpi)
endif()

if(PROJECT_IS_TOP_LEVEL AND UNIX)
  add_subdirectory(server)
endif()

if(PROJECT_IS_TOP_LEVEL)
  file(GLOB examples CONFIGURE_DEPENDS examples/*.c)
  foreach(source ${examples})
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
    if(NOT WIN32)
      set_target_properties(example_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY examples)
    endif()
    target_link_libraries(example_${name} PRIVATE wezk::wezk)
  endforeach()
endif()

if(WEZK_INSTALL)
  include(cmake/install.cmake)
endif()

if(WEZK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
