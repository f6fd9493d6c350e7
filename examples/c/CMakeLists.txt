cmake_minimum_required(VERSION 3.16)
project(geolect_c_examples C)
set(CMAKE_C_STANDARD 99)

find_package(geolect 0.3 REQUIRED)

# geolect takes UTF-8, and Windows gives `main` that only if the program's manifest asks for it.
if(MSVC)
  set(utf8 utf8.manifest)
elseif(WIN32)
  enable_language(RC)
  set(utf8 utf8.rc)
endif()

foreach(example train locate translate)
  add_executable(${example} ${example}.c ${utf8})
  target_link_libraries(${example} PRIVATE geolect::geolect)
endforeach()

add_executable(locate_static locate.c ${utf8})
target_link_libraries(locate_static PRIVATE geolect::static)
