cmake_minimum_required(VERSION 3.25)
project(balls LANGUAGES CXX)

# Uses an installed quod, or with -DQUOD_URL=… fetches it from that git repository.
if(QUOD_URL)
  include(FetchContent)
  FetchContent_Declare(quod GIT_REPOSITORY ${QUOD_URL} GIT_TAG main)
  FetchContent_MakeAvailable(quod)
else()
  find_package(quod 0.1 REQUIRED)
endif()

add_executable(balls balls.cpp)
target_link_libraries(balls PRIVATE quod::quod)
