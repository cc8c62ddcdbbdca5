# Somebody else's project, for scripts/checks/install, which puts the sources beside this file.
cmake_minimum_required(VERSION 3.25)
project(consumer C CXX)

if(WEZK_URL)
  include(FetchContent)
  FetchContent_Declare(wezk GIT_REPOSITORY ${WEZK_URL} GIT_TAG main)
  FetchContent_MakeAvailable(wezk)
else()
  find_package(wezk 0.1 REQUIRED)
endif()

add_executable(shared cubic.c)
target_link_libraries(shared PRIVATE wezk::wezk)
add_executable(static cubic.c)
target_link_libraries(static PRIVATE wezk::static)
add_executable(from_cpp from_cpp.cpp)
target_link_libraries(from_cpp PRIVATE wezk::wezk wezk::rapidsnark)
