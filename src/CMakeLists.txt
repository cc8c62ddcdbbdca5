file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
if(WEZK_WEBGPU)
  list(FILTER sources EXCLUDE REGEX "^(compat|gpu/none)/")
else()
  list(FILTER sources EXCLUDE REGEX "^(compat|gpu/wgpu)/")
endif()
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.wgsl)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${generated}/wgsl.c
  BYPRODUCTS ${generated}/wgsl.h
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR} -DOUT=${generated}
          "-DFILES=${kernels}" -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${kernels} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  COMMENT "Embedding the kernels"
  VERBATIM)

set(libraries ${dependencies} Threads::Threads m)
add_library(wezk_objects OBJECT ${sources} ${generated}/wgsl.c)
target_include_directories(wezk_objects PUBLIC . ${generated} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(wezk_objects PUBLIC ${libraries})

add_library(wezk_static STATIC $<TARGET_OBJECTS:wezk_objects>)
add_library(wezk_shared SHARED $<TARGET_OBJECTS:wezk_objects>)
foreach(library wezk_static wezk_shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME wezk)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PRIVATE ${libraries})
endforeach()
set_target_properties(wezk_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0 EXPORT_NAME wezk)
set_target_properties(wezk_static PROPERTIES EXPORT_NAME static)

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
