# Downloads, checks and unpacks the packages of Pins.cmake.

option(INCLINT_FETCH "Download what is neither installed nor in INCLINT_DEPS_DIR" ON)
set(INCLINT_DEPS_DIR "${PROJECT_BINARY_DIR}/deps" CACHE PATH "Where fetched packages are kept")

include("${CMAKE_CURRENT_LIST_DIR}/Pins.cmake")

function(inclint_download file destination)
  message(STATUS "Fetching ${file}")
  find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
  set(python "${Python3_EXECUTABLE}")
  execute_process(COMMAND ${python} -c "import rattler" RESULT_VARIABLE missing ERROR_QUIET)
  if(missing)
    set(client "${INCLINT_DEPS_DIR}/python")
    if(NOT EXISTS "${client}/rattler")
      execute_process(COMMAND ${python} -m pip install --quiet --target "${client}" py-rattler==0.30.0
                      COMMAND_ERROR_IS_FATAL ANY)
    endif()
    list(PREPEND python "${CMAKE_COMMAND}" -E env "PYTHONPATH=${client}")
  endif()
  execute_process(
    COMMAND ${python} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/download.py" "linux-64/${file}" "${destination}.part"
    COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME "${destination}.part" "${destination}")
endfunction()

# The folder appears only when it is whole, so a run that was interrupted starts again.
function(inclint_unpack archive sha256 folder)
  file(SHA256 "${archive}" actual)
  if(NOT actual STREQUAL sha256)
    message(FATAL_ERROR "Wrong checksum: ${archive} has the SHA-256 ${actual}, and should have ${sha256}. "
                        "Delete the file to fetch it again.")
  endif()
  file(REMOVE_RECURSE "${folder}.part")
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${folder}.part")
  # A .conda file is an archive of archives.
  file(GLOB parts "${folder}.part/*.tar.zst")
  foreach(part IN LISTS parts)
    file(ARCHIVE_EXTRACT INPUT "${part}" DESTINATION "${folder}.part")
    file(REMOVE "${part}")
  endforeach()
  file(RENAME "${folder}.part" "${folder}")
endfunction()

# Sets `result` to the folder of an unpacked package, or to nothing if that needs a download that is forbidden.
function(inclint_fetch package result)
  list(GET INCLINT_PIN_${package} 0 file)
  list(GET INCLINT_PIN_${package} 1 sha256)
  set(archive "${INCLINT_DEPS_DIR}/${file}")
  string(REGEX REPLACE "\\.(conda|tar\\.bz2)$" "" folder "${archive}")
  if(NOT EXISTS "${folder}" AND (INCLINT_FETCH OR EXISTS "${archive}"))
    # Several build trees may share the folder.
    file(LOCK "${INCLINT_DEPS_DIR}" DIRECTORY GUARD FUNCTION)
    if(NOT EXISTS "${archive}")
      inclint_download("${file}" "${archive}")
    endif()
    if(NOT EXISTS "${folder}")
      inclint_unpack("${archive}" "${sha256}" "${folder}")
    endif()
  endif()
  if(NOT EXISTS "${folder}")
    set(folder "")
  endif()
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()

# inclint_fetch_missing(<what> <package> <result> [COMPILED]) stands in for something that is not installed.
# If it cannot, the configure step goes on to name all else that is missing, and then fails.
function(inclint_fetch_missing what package result)
  set(folder "")
  if("COMPILED" IN_LIST ARGN AND NOT (LINUX AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64))
    message(SEND_ERROR "Not installed: ${what}. It can be fetched only for Linux on x86-64, so install it.")
  else()
    inclint_fetch(${package} folder)
    if(NOT folder)
      list(GET INCLINT_PIN_${package} 0 file)
      message(SEND_ERROR "Not installed: ${what}. INCLINT_FETCH is off, so install it, or put conda-forge's "
                         "${file} in ${INCLINT_DEPS_DIR}.")
    endif()
  endif()
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()
