# The part of cmake/install.cmake that is for wezk-server.
get_target_property(server_rpath wezk_command INSTALL_RPATH)
cmake_path(GET microhttpd_LIBRARY PARENT_PATH dir)
if(dir IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
  # It is the system's.
elseif(WEZK_BUNDLE)
  file(GLOB files ${dir}/libmicrohttpd.so* ${dir}/libmicrohttpd.*dylib)
  install(FILES ${files} DESTINATION ${private_dir})
  # The libraries that it needs are copied too, if they came from the same folder.
  install(CODE "
    if(POLICY CMP0207)
      cmake_policy(SET CMP0207 NEW)
    endif()
    file(GET_RUNTIME_DEPENDENCIES LIBRARIES \"${microhttpd_LIBRARY}\" RESOLVED_DEPENDENCIES_VAR needed
         UNRESOLVED_DEPENDENCIES_VAR ignored CONFLICTING_DEPENDENCIES_PREFIX ignored)
    foreach(library \${needed})
      string(FIND \"\${library}\" \"${dir}/\" position)
      if(position EQUAL 0)
        file(INSTALL \"\${library}\" DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${private_dir}\"
             FOLLOW_SYMLINK_CHAIN)
      endif()
    endforeach()")
else()
  list(APPEND server_rpath ${dir})
endif()
set_property(TARGET wezk_server PROPERTY INSTALL_RPATH ${server_rpath})
install(TARGETS wezk_server OPTIONAL)
install(FILES server/openapi.yaml TYPE DOC)
