# tests/DIR/test_NAME.c is a cmocka program and tests/DIR/test_NAME.sh a script that drives the
# command; either becomes the test DIR.NAME. Other C files in DIR are linked into its programs.
wezk_find(wezk::cmocka cmocka.h cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC .
                           $<TARGET_PROPERTY:wezk_objects,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(test_support PUBLIC wezk_static wezk::cmocka wezk::jansson m)

file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c */test_*.sh)
foreach(file ${tests})
  string(REGEX REPLACE "/test_([^.]*)\\..*" ".\\1" name ${file})
  if(file MATCHES "\\.sh$")
    add_test(NAME ${name} COMMAND bash ${file} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  else()
    cmake_path(GET file PARENT_PATH folder)
    file(GLOB shared CONFIGURE_DEPENDS ${folder}/*.c)
    list(FILTER shared EXCLUDE REGEX "/test_[^/]*$")
    add_executable(${name} ${file} ${shared})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  endif()
  set_tests_properties(${name} PROPERTIES TIMEOUT 900
                       ENVIRONMENT "WEZK=$<TARGET_FILE:wezk_command>")
endforeach()
