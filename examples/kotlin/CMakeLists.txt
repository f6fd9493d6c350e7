cmake_minimum_required(VERSION 3.16)
project(geolect_jni C)

add_library(geolect_jni SHARED geolect_jni.c)

if(ANDROID)
  # GEOLECT_SOURCE is a checkout in which the static library has been built: see docs/embedding.md.
  target_include_directories(geolect_jni PRIVATE ${GEOLECT_SOURCE}/include)
  target_link_libraries(geolect_jni PRIVATE
    ${GEOLECT_SOURCE}/target/aarch64-linux-android/release/libgeolect.a log dl m)
else()
  find_package(geolect 0.3 REQUIRED)
  find_path(JNI_INCLUDE jni.h HINTS ENV JAVA_HOME PATH_SUFFIXES include REQUIRED)
  target_include_directories(geolect_jni PRIVATE ${JNI_INCLUDE} ${JNI_INCLUDE}/linux)
  target_link_libraries(geolect_jni PRIVATE geolect::static)
endif()

# Keep only what the JNI functions use, and load on devices with 16 KB pages.
target_link_options(geolect_jni PRIVATE
  LINKER:--gc-sections LINKER:--exclude-libs,ALL LINKER:-z,max-page-size=16384)
