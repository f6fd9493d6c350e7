cmake_minimum_required(VERSION 3.16)
project(geolect_gdal_examples CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(geolect 0.3 REQUIRED)
find_package(GDAL 3 REQUIRED)

foreach(example locate_layer translate_layer)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE geolect::geolect GDAL::GDAL)
endforeach()
