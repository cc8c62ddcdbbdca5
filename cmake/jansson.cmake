# Builds Jansson from its released source, for WebAssembly, which no package manager has it for.
# Sets jansson_SOURCE_DIR, and defines wezk::jansson.
set(WEZK_JANSSON_ARCHIVE "" CACHE FILEPATH "A copy of Jansson 2.14's archive, to download nothing")

# Debian's copy is the makers' archive byte for byte, so one checksum covers both.
set(jansson_urls https://deb.debian.org/debian/pool/main/j/jansson/jansson_2.14.orig.tar.gz
                 https://github.com/akheron/jansson/archive/v2.14.tar.gz)
if(WEZK_JANSSON_ARCHIVE)
  set(jansson_urls ${WEZK_JANSSON_ARCHIVE})
endif()

# Jansson's own CMake files probe the compiler some forty times, which is slow under Emscripten.
# Naming a folder that has none leaves them out, and the few answers that matter are given below.
include(FetchContent)
FetchContent_Declare(jansson URL ${jansson_urls} SOURCE_SUBDIR src
                     URL_HASH SHA256=c739578bf6b764aa0752db9a2fdadcfe921c78f1228c7ec0bb47fa804c55d17b)
FetchContent_MakeAvailable(jansson)

block()
  set(json_inline inline)
  set(json_have_long_long 1)
  # The module has one locale and one thread.
  set(json_have_localeconv 0)
  set(json_have_atomic_builtins 0)
  set(json_have_sync_builtins 0)
  configure_file(${jansson_SOURCE_DIR}/src/jansson_config.h.in ${jansson_BINARY_DIR}/jansson_config.h)
endblock()
file(CONFIGURE OUTPUT ${jansson_BINARY_DIR}/jansson_private_config.h
     CONTENT "#define HAVE_STDINT_H 1\n#define HAVE_UNISTD_H 1\n")

file(GLOB jansson_sources ${jansson_SOURCE_DIR}/src/*.c)
add_library(wezk_jansson STATIC ${jansson_sources})
add_library(wezk::jansson ALIAS wezk_jansson)
target_compile_options(wezk_jansson PRIVATE -DHAVE_CONFIG_H -w)
target_include_directories(wezk_jansson SYSTEM PUBLIC ${jansson_SOURCE_DIR}/src ${jansson_BINARY_DIR})
