# Libraries are found by header and name, so any prefix in CMAKE_PREFIX_PATH will do.
# A fourth argument is further advice for when one is missing.
function(wezk_find target header library)
  find_path(${library}_INCLUDE_DIR ${header} PATH_SUFFIXES webgpu)
  find_library(${library}_LIBRARY ${library})
  if(NOT ${library}_INCLUDE_DIR OR NOT ${library}_LIBRARY)
    message(FATAL_ERROR "Cannot find ${header} and lib${library}. Run `make`, which installs them, "
                        "or add their prefix to CMAKE_PREFIX_PATH. ${ARGN}")
  endif()
  # Only this header is made visible: its folder may hold others that would hide the C library's, as
  # GNU libiconv's iconv.h does.
  set(headers ${PROJECT_BINARY_DIR}/headers)
  file(CONFIGURE OUTPUT ${headers}/${header} CONTENT "#include \"${${library}_INCLUDE_DIR}/${header}\"\n")
  # libwgpu_native has no soname, so linking it by path would record that path in our binaries.
  add_library(${target} SHARED IMPORTED)
  set_target_properties(${target} PROPERTIES IMPORTED_LOCATION ${${library}_LIBRARY}
                        IMPORTED_NO_SONAME ON
                        INTERFACE_INCLUDE_DIRECTORIES ${headers})
endfunction()

# The module has one thread, and its host's WebGPU.
if(EMSCRIPTEN)
  include(${CMAKE_CURRENT_LIST_DIR}/jansson.cmake)
  set(dependencies wezk::jansson)
  return()
endif()

find_package(Threads REQUIRED)
set(system_libraries Threads::Threads m ${CMAKE_DL_LIBS})
wezk_find(wezk::jansson jansson.h jansson)
set(dependencies wezk::jansson)
if(WEZK_WEBGPU)
  wezk_find(wezk::wgpu_native wgpu.h wgpu_native "Or build for the CPU alone: -DWEZK_WEBGPU=OFF.")
  list(APPEND dependencies wezk::wgpu_native)
endif()
