# An installed tree can be moved: everything in it is found relative to the file that looks.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(private_dir ${CMAKE_INSTALL_LIBDIR}/wezk)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/wezk)

# Run-time libraries from outside the system's folders are copied, or else found where they are.
# wgpu-native opens the Vulkan loader by itself, and looks beside itself first.
list(TRANSFORM dependencies REPLACE "wezk::" "" OUTPUT_VARIABLE dependency_names)
set(outside_dirs "")
foreach(name ${dependency_names})
  cmake_path(GET ${name}_LIBRARY PARENT_PATH dir)
  if(WIN32 AND WEZK_BUNDLE)
    install(FILES ${${name}_DLLS} TYPE BIN)
    install(FILES ${${name}_LIBRARY} DESTINATION ${private_dir})
  elseif(dir IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    continue()
  elseif(WEZK_BUNDLE)
    file(GLOB files ${${name}_LIBRARY} ${dir}/lib${name}.so* ${dir}/lib${name}.*dylib)
    if(name STREQUAL wgpu_native)
      file(GLOB loader ${dir}/libvulkan.so.1*)
      list(APPEND files ${loader})
    endif()
    install(FILES ${files} DESTINATION ${private_dir})
  else()
    list(APPEND outside_dirs ${dir})
  endif()
endforeach()

if(APPLE)
  set(origin @loader_path)
else()
  set(origin $ORIGIN)
endif()
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_property(TARGET wezk_command APPEND PROPERTY INSTALL_RPATH ${origin}/${bin_to_lib}/wezk ${outside_dirs})
set_property(TARGET wezk_shared APPEND PROPERTY INSTALL_RPATH ${origin}/wezk ${outside_dirs})
set_property(TARGET wezk_rapidsnark APPEND PROPERTY INSTALL_RPATH ${origin})

install(TARGETS wezk_command wezk_shared wezk_static EXPORT wezk
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS wezk_rapidsnark EXPORT wezk
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/rapidsnark)
# MPI is never copied: its library must be the one that goes with the cluster's launcher.
if(TARGET wezk_mpi)
  list(TRANSFORM MPI_C_LIBRARIES REPLACE "/[^/]*$" "" OUTPUT_VARIABLE mpi_dirs)
  list(REMOVE_ITEM mpi_dirs ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
  set_property(TARGET wezk_mpi APPEND PROPERTY INSTALL_RPATH
               ${origin}/${bin_to_lib}/wezk ${outside_dirs} ${mpi_dirs})
  install(TARGETS wezk_mpi OPTIONAL)
endif()
if(LINUX)
  include(cmake/rust-rapidsnark.cmake)
endif()
if(TARGET wezk_server)
  include(server/install.cmake)
endif()
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES cli/wezk.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES cli/completion.bash RENAME wezk
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES LICENSE CHANGELOG.md TYPE DOC)
install(DIRECTORY docs/ TYPE DOC)

install(EXPORT wezk NAMESPACE wezk:: FILE wezk-targets.cmake DESTINATION ${package_dir})
configure_package_config_file(cmake/wezk-config.cmake.in wezk-config.cmake
                              INSTALL_DESTINATION ${package_dir} PATH_VARS private_dir)
write_basic_package_version_file(wezk-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/wezk-config.cmake ${PROJECT_BINARY_DIR}/wezk-config-version.cmake
        DESTINATION ${package_dir})

file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM outside_dirs PREPEND -L OUTPUT_VARIABLE outside_flags)
set(dependency_flags ${dependency_names} ${system_names})
list(TRANSFORM dependency_flags PREPEND -l)
string(JOIN " " private_flags ${outside_flags} ${dependency_flags} ${CMAKE_THREAD_LIBS_INIT})
configure_file(cmake/wezk.pc.in wezk.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/wezk.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
