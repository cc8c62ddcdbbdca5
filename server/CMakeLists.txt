set(WEZK_SERVER AUTO CACHE STRING "Build wezk-server: ON, OFF, or AUTO for when libmicrohttpd is found")
find_path(microhttpd_INCLUDE_DIR microhttpd.h)
if(NOT WEZK_SERVER OR (WEZK_SERVER STREQUAL AUTO AND NOT microhttpd_INCLUDE_DIR))
  return()
endif()
wezk_find(wezk::microhttpd microhttpd.h microhttpd "Or leave the server out: -DWEZK_SERVER=OFF.")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(wezk_server ${sources})
set_target_properties(wezk_server PROPERTIES OUTPUT_NAME wezk-server
                                             RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(wezk_server PRIVATE wezk_cli wezk::microhttpd wezk::jansson)
add_dependencies(wezk_programs wezk_server)
