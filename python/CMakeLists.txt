# The wheel's native part, which pyproject.toml has scikit-build-core build.
cmake_minimum_required(VERSION 3.26)
project(wezk_python LANGUAGES C)
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
find_package(Python REQUIRED COMPONENTS Interpreter Development.SABIModule)

# As with `make`, the dependencies come from conda-forge unless there are some already.
list(APPEND CMAKE_PREFIX_PATH ${root}/.deps)
find_path(wgpu_native_INCLUDE_DIR wgpu.h PATH_SUFFIXES webgpu)
if(NOT wgpu_native_INCLUDE_DIR AND (WEZK_WEBGPU OR NOT DEFINED WEZK_WEBGPU))
  file(STRINGS ${root}/environment.yml lines
       REGEX "^[a-z]|- (conda-forge|nodefaults|wgpu-native|webgpu-headers|jansson)")
  if(LINUX)
    file(STRINGS ${root}/scripts/environments/linux.yml loader REGEX "- libvulkan-loader")
    list(APPEND lines ${loader})
  endif()
  list(JOIN lines "\n" lines)
  file(WRITE ${PROJECT_BINARY_DIR}/environment.yml "${lines}\n")
  execute_process(COMMAND ${root}/scripts/conda-env environment.yml deps
                  WORKING_DIRECTORY ${PROJECT_BINARY_DIR} RESULT_VARIABLE failure)
  if(failure)
    message(FATAL_ERROR "Cannot install wgpu-native and Jansson: see docs/python.md.")
  endif()
  list(APPEND CMAKE_PREFIX_PATH ${PROJECT_BINARY_DIR}/deps)
endif()
add_subdirectory(${root} wezk EXCLUDE_FROM_ALL)

file(GLOB sources native/*.c)
Python_add_library(_native MODULE USE_SABI 3.11 WITH_SOABI ${sources})
target_include_directories(_native PRIVATE ${root}/src)
target_link_libraries(_native PRIVATE wezk::static)
set_target_properties(_native PROPERTIES C_VISIBILITY_PRESET hidden
                      INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
install(TARGETS _native DESTINATION wezk)

# The run-time libraries go beside the module. A wheel holds no links, so each is copied under the
# name by which it is loaded. wgpu-native opens the Vulkan loader, and looks beside itself first.
cmake_path(GET jansson_LIBRARY PARENT_PATH jansson_dir)
file(GLOB libraries ${jansson_dir}/libjansson.so.? ${jansson_dir}/libjansson.?.dylib)
set(packages jansson)
if(WEZK_WEBGPU)
  cmake_path(GET wgpu_native_LIBRARY PARENT_PATH wgpu_dir)
  file(GLOB loader ${wgpu_dir}/libvulkan.so.1)
  list(APPEND libraries ${wgpu_native_LIBRARY} ${loader})
  list(APPEND packages wgpu-native libvulkan-loader)
endif()
foreach(library ${libraries})
  cmake_path(GET library FILENAME name)
  file(REAL_PATH ${library} file)
  install(FILES ${file} RENAME ${name} DESTINATION wezk)
endforeach()

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/licences)
execute_process(COMMAND ${root}/scripts/licences ${jansson_dir}/.. ${PROJECT_BINARY_DIR}/licences
                        ${packages})
install(DIRECTORY ${PROJECT_BINARY_DIR}/licences DESTINATION wezk)
