# find_package(geolect) defines geolect::shared and geolect::static, for those that are installed,
# and geolect::geolect, which is the first of them. The prefix may be moved.

if(TARGET geolect::geolect)
  return()
endif()

function(_geolect_import name type file)
  get_filename_component(prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  file(GLOB found "${prefix}/lib*/${file}" "${prefix}/lib/${CMAKE_LIBRARY_ARCHITECTURE}/${file}")
  if(found)
    list(GET found 0 library)
    add_library(geolect::${name} ${type} IMPORTED)
    if(WIN32 AND type STREQUAL SHARED)
      set_target_properties(geolect::${name} PROPERTIES IMPORTED_IMPLIB "${library}")
      file(GLOB library "${prefix}/bin/*geolect*.dll")
    endif()
    set_target_properties(geolect::${name} PROPERTIES
      IMPORTED_LOCATION "${library}"
      INTERFACE_INCLUDE_DIRECTORIES "${prefix}/include")
  endif()
endfunction()

# On Windows a program links with the import library, libgeolect.dll.a or geolect.dll.lib.
if(WIN32)
  _geolect_import(shared SHARED "*geolect.dll.*")
else()
  _geolect_import(shared SHARED "${CMAKE_SHARED_LIBRARY_PREFIX}geolect${CMAKE_SHARED_LIBRARY_SUFFIX}")
endif()
_geolect_import(static STATIC "${CMAKE_STATIC_LIBRARY_PREFIX}geolect${CMAKE_STATIC_LIBRARY_SUFFIX}")

# The archive is one object with a section for each function. Dropping the unused sections is what
# keeps training and translating out of a program that only locates.
if(TARGET geolect::static)
  if(APPLE)
    target_link_options(geolect::static INTERFACE LINKER:-dead_strip)
  elseif(ANDROID)
    target_link_options(geolect::static INTERFACE LINKER:--gc-sections)
    target_link_libraries(geolect::static INTERFACE log dl m)
  elseif(UNIX)
    target_link_options(geolect::static INTERFACE LINKER:--gc-sections)
    target_link_libraries(geolect::static INTERFACE pthread ${CMAKE_DL_LIBS} m)
  elseif(WIN32)
    # Microsoft's linker drops them unasked.
    if(NOT MSVC)
      target_link_options(geolect::static INTERFACE LINKER:--gc-sections)
    endif()
    target_link_libraries(geolect::static INTERFACE ntdll userenv ws2_32 dbghelp)
  endif()
endif()

if(TARGET geolect::shared OR TARGET geolect::static)
  add_library(geolect::geolect INTERFACE IMPORTED)
  target_link_libraries(geolect::geolect INTERFACE
    $<IF:$<TARGET_EXISTS:geolect::shared>,geolect::shared,geolect::static>)
else()
  set(geolect_FOUND FALSE)
  set(geolect_NOT_FOUND_MESSAGE "the prefix that holds ${CMAKE_CURRENT_LIST_FILE} has no libgeolect")
endif()
