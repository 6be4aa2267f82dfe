# Installs what only the finished `build` folder knows: the programs' data, and the manual page.

# The data is mostly links into the checkout, and each is installed as the file that it leads to.
cmake_policy(PUSH)
cmake_policy(SET CMP0009 NEW)
set(share ${build}/share/hiplab)
file(GLOB_RECURSE names FOLLOW_SYMLINKS RELATIVE ${share} ${share}/*)
cmake_policy(POP)
list(FILTER names EXCLUDE REGEX "^test-|/__pycache__/")
foreach(name IN LISTS names)
  # A link may be left from an earlier version.
  if(EXISTS ${share}/${name})
    get_filename_component(file ${share}/${name} REALPATH)
    cmake_path(GET name PARENT_PATH folder)
    cmake_path(GET name FILENAME leaf)
    file(INSTALL ${file} DESTINATION ${CMAKE_INSTALL_PREFIX}/share/hiplab/${folder} RENAME ${leaf} MESSAGE_NEVER)
  endif()
endforeach()

# It is written in place, since `sudo cmake --install` must leave no file of root's in the build folder.
file(INSTALL DESTINATION ${CMAKE_INSTALL_PREFIX}/share/man/man1 TYPE DIRECTORY FILES "")
set(page ${CMAKE_INSTALL_PREFIX}/share/man/man1/hiplab.1.gz)
execute_process(COMMAND ${build}/bin/hiplab --manual-page COMMAND gzip -9n
                OUTPUT_FILE $ENV{DESTDIR}${page} COMMAND_ERROR_IS_FATAL ANY)
file(CHMOD $ENV{DESTDIR}${page} PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
list(APPEND CMAKE_INSTALL_MANIFEST_FILES ${page})
