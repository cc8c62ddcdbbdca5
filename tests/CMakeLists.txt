# In each folder DIR:
#   test_NAME.c, test_NAME.sh    a cmocka program, or a script that drives the command: the test
#                                DIR.NAME of `make test`
#   check_NAME.c, check_NAME.sh  the same for `make check`, where snarkjs is on the PATH
#   fixtures_NAME.c, .sh         such a check that needs the folder named by WEZK_FIXTURES
#   tool_NAME.c                  a program that scripts run as $WEZK_TOOLS/DIR.NAME
# Other C files in DIR are linked into its programs, and rules.cmake says what else they need.
wezk_find(wezk::cmocka cmocka.h cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC .
                           $<TARGET_PROPERTY:wezk_objects,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(test_support PUBLIC wezk_static wezk::cmocka wezk::jansson m)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_*.c */*_*.sh)
file(GLOB rules CONFIGURE_DEPENDS */rules.cmake)
# The others need Linux's own calls or tools, or a library that a cross build lacks.
if(CMAKE_CROSSCOMPILING OR NOT LINUX)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ports/portable.txt)
  file(STRINGS ports/portable.txt files REGEX "^[^#]")
  set(rules "")
endif()

foreach(file ${files})
  if(NOT file MATCHES "^(.*)/(test|check|fixtures|tool)_(.*)\\.(c|sh)$")
    continue()
  endif()
  set(folder ${CMAKE_MATCH_1})
  set(kind ${CMAKE_MATCH_2})
  set(name ${folder}.${CMAKE_MATCH_3})

  set(command bash ${file})
  if(CMAKE_MATCH_4 STREQUAL c)
    file(GLOB shared CONFIGURE_DEPENDS ${folder}/*.c)
    list(FILTER shared EXCLUDE REGEX "/(test|check|fixtures|tool)_[^/]*$")
    add_executable(${name} ${file} ${shared})
    target_link_libraries(${name} PRIVATE test_support)
    set(command ${name})
  endif()
  if(kind STREQUAL tool)
    continue()
  endif()

  add_test(NAME ${name} COMMAND ${command} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 LABELS ${kind} ENVIRONMENT
                       "WEZK=$<TARGET_FILE:wezk_command>;WEZK_TOOLS=${CMAKE_CURRENT_BINARY_DIR};WEZK_CACHE_DIR=")
endforeach()

foreach(file ${rules})
  include(${file})
endforeach()
