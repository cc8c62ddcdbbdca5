file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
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

set(libraries wezk::wgpu wezk::jansson Threads::Threads m)
add_library(wezk_objects OBJECT ${sources} ${generated}/wgsl.c)
target_include_directories(wezk_objects PUBLIC . ${generated} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(wezk_objects PUBLIC ${libraries})

add_library(wezk_static STATIC $<TARGET_OBJECTS:wezk_objects>)
add_library(wezk_shared SHARED $<TARGET_OBJECTS:wezk_objects>)
foreach(library wezk_static wezk_shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME wezk)
  target_include_directories(${library} PUBLIC ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${library} PRIVATE ${libraries})
endforeach()
set_target_properties(wezk_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
