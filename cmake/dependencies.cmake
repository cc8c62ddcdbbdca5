# On Linux libwgpu_native has no soname, so linking it by path would record that path in our binaries.
# CMake links a SHARED one with no soname by its name instead.
if(WIN32 OR APPLE)
  set(imported_kind UNKNOWN)
else()
  set(imported_kind SHARED)
endif()

# Libraries are found by header and name, so any prefix in CMAKE_PREFIX_PATH will do.
# A fourth argument is further advice for when one is missing.
function(wezk_find target header library)
  find_path(${library}_INCLUDE_DIR ${header} PATH_SUFFIXES webgpu)
  # The first name is that of a DLL's import library, beside which there may be a static one.
  find_library(${library}_LIBRARY NAMES ${library}.dll ${library} NAMES_PER_DIR)
  if(NOT ${library}_INCLUDE_DIR OR NOT ${library}_LIBRARY)
    message(FATAL_ERROR "Cannot find ${header} and lib${library}. Add their prefix to "
                        "CMAKE_PREFIX_PATH; docs/install.md says where to get them. ${ARGN}")
  endif()
  # Only this header is made visible: its folder may hold others that would hide the C library's, as
  # GNU libiconv's iconv.h does.
  set(headers ${PROJECT_BINARY_DIR}/headers)
  file(CONFIGURE OUTPUT ${headers}/${header} CONTENT "#include \"${${library}_INCLUDE_DIR}/${header}\"\n")
  add_library(${target} ${imported_kind} IMPORTED)
  set_target_properties(${target} PROPERTIES IMPORTED_LOCATION ${${library}_LIBRARY}
                        IMPORTED_NO_SONAME ON
                        INTERFACE_INCLUDE_DIRECTORIES ${headers})

  cmake_path(GET ${library}_LIBRARY PARENT_PATH dir)
  if(WIN32)
    file(GLOB dlls ${dir}/${library}.dll ${dir}/../bin/${library}.dll ${dir}/../bin/lib${library}.dll
         ${dir}/../bin/lib${library}-*.dll)
    file(COPY ${dlls} DESTINATION ${PROJECT_BINARY_DIR})
    set(${library}_DLLS ${dlls} PARENT_SCOPE)
  elseif(APPLE AND NOT dir IN_LIST CMAKE_BUILD_RPATH)
    set(CMAKE_BUILD_RPATH ${CMAKE_BUILD_RPATH} ${dir} PARENT_SCOPE)
  endif()
endfunction()

# The module has one thread, and its host's WebGPU.
if(EMSCRIPTEN)
  include(${CMAKE_CURRENT_LIST_DIR}/jansson.cmake)
  set(dependencies wezk::jansson)
  return()
endif()

find_package(Threads REQUIRED)
if(WIN32)
  set(system_names bcrypt)
elseif(APPLE)
  set(system_names iconv)
else()
  set(system_names m ${CMAKE_DL_LIBS})
endif()
set(system_libraries Threads::Threads ${system_names})
wezk_find(wezk::jansson jansson.h jansson)
set(dependencies wezk::jansson)
if(WEZK_WEBGPU)
  wezk_find(wezk::wgpu_native wgpu.h wgpu_native "Or build for the CPU alone: -DWEZK_WEBGPU=OFF.")
  list(APPEND dependencies wezk::wgpu_native)
endif()
