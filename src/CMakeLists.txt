file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER sources EXCLUDE REGEX "^(compat|gpu/(wgpu|js|none))/")
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "^base/os/posix/")
else()
  list(FILTER sources EXCLUDE REGEX "^base/os/windows/")
endif()
if(EMSCRIPTEN)
  set(backend js)
elseif(WEZK_WEBGPU)
  set(backend wgpu)
else()
  set(backend none)
endif()
file(GLOB backend_sources CONFIGURE_DEPENDS gpu/${backend}/*.c)

# The kernels and the Solidity contracts become strings.
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
foreach(kind wgsl sol)
  file(GLOB_RECURSE texts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.${kind})
  add_custom_command(
    OUTPUT ${generated}/${kind}.c
    BYPRODUCTS ${generated}/${kind}.h
    COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR} -DOUT=${generated} -DKIND=${kind}
            "-DFILES=${texts}" -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${texts} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    COMMENT "Embedding the .${kind} files"
    VERBATIM)
  list(APPEND sources ${generated}/${kind}.c)
endforeach()

set(libraries ${dependencies} ${system_libraries})
add_library(wezk_objects OBJECT ${sources} ${backend_sources})
target_include_directories(wezk_objects PUBLIC . ${generated} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(wezk_objects PUBLIC ${libraries})

function(wezk_add_library target kind)
  add_library(${target} ${kind} $<TARGET_OBJECTS:wezk_objects>)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME wezk ${ARGN})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE ${libraries})
endfunction()

wezk_add_library(wezk_static STATIC EXPORT_NAME static)
# The rest are shared libraries, which the WebAssembly build has no use for.
if(EMSCRIPTEN)
  return()
endif()
wezk_add_library(wezk_shared SHARED EXPORT_NAME wezk VERSION ${PROJECT_VERSION} SOVERSION 0)
if(WIN32)
  include(${PROJECT_SOURCE_DIR}/cmake/exports.cmake)
endif()

file(GLOB compat_sources CONFIGURE_DEPENDS compat/*.c)
add_library(wezk_rapidsnark SHARED ${compat_sources})
set_target_properties(wezk_rapidsnark PROPERTIES OUTPUT_NAME rapidsnark EXPORT_NAME rapidsnark)
target_include_directories(wezk_rapidsnark
                           PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/rapidsnark>)
target_link_libraries(wezk_rapidsnark PRIVATE wezk_shared Threads::Threads)

# The names that an installed package has too.
add_library(wezk::wezk ALIAS wezk_shared)
add_library(wezk::static ALIAS wezk_static)
add_library(wezk::rapidsnark ALIAS wezk_rapidsnark)
