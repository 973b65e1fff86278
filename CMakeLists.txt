cmake_minimum_required(VERSION 3.25)
project(quod VERSION 0.1.0 DESCRIPTION "An exact solver for combinatorial games and puzzles" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

option(QUOD_TESTS "Build the tests and benchmarks" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)
include(cmake/Library.cmake)
include(cmake/Page.cmake)

# From the bottom up. A layer can include only the headers of the layers that it USES.
quod_layer(base USES gmp fmt::fmt absl::function_ref absl::cleanup)
quod_layer(maths USES base PRIVATE date::date)
quod_layer(values USES base absl::flat_hash_map absl::node_hash_map PRIVATE absl::strings)
quod_layer(lang USES maths values absl::node_hash_map absl::hash)
quod_embed_games(quod_lang)
quod_layer(rules USES lang)
quod_layer(proof USES rules PkgConfig::zstd PRIVATE PkgConfig::xxhash)
quod_layer(check USES proof absl::flat_hash_set)

quod_layer(parallel USES base PRIVATE TBB::tbb)
quod_layer(symmetry USES rules PRIVATE PkgConfig::nauty)
quod_layer(sat USES proof parallel PRIVATE cadical absl::flat_hash_map)
quod_layer(tables USES proof absl::flat_hash_map)
quod_layer(vm USES tables)

quod_layer(engines/search USES vm)
quod_layer(engines/heaps USES proof parallel PRIVATE hwy::hwy)
quod_layer(engines/boards USES tables absl::flat_hash_set absl::inlined_vector)
quod_layer(engines/colourings USES sat symmetry tables)
quod_layer(engines/claims USES symmetry tables)

quod_layer(draw USES base PRIVATE nlohmann_json::nlohmann_json)
quod_layer(solver USES engines/search engines/heaps engines/boards engines/colourings engines/claims)

# The public API: front ends see include/quod and nothing of src. The checker's part stands alone.
add_library(quod_check_api INTERFACE)
target_include_directories(quod_check_api INTERFACE include)
target_link_libraries(quod_check_api INTERFACE $<LINK_ONLY:quod_check> $<LINK_ONLY:quod_draw>)
add_library(quod_api INTERFACE)
target_link_libraries(quod_api INTERFACE $<LINK_ONLY:quod_solver> quod_check_api)

file(GLOB common_sources CONFIGURE_DEPENDS apps/common/*.cpp)
add_library(quod_commands STATIC ${common_sources})
target_include_directories(quod_commands PUBLIC apps/common)
target_link_libraries(quod_commands PUBLIC quod_check_api CLI11::CLI11 fmt::fmt)

file(GLOB serve_sources CONFIGURE_DEPENDS apps/serve/*.cpp)
add_library(quod_serve STATIC ${serve_sources})
target_include_directories(quod_serve PUBLIC apps/serve)
target_link_libraries(quod_serve PRIVATE quod_commands quod_api PkgConfig::httplib nlohmann_json::nlohmann_json
  absl::cleanup absl::strings Threads::Threads)
quod_embed_page(quod_serve)

file(GLOB cli_sources CONFIGURE_DEPENDS apps/cli/*.cpp)
add_executable(quod ${cli_sources})
target_link_libraries(quod PRIVATE quod_serve quod_commands quod_api PkgConfig::edit Threads::Threads)

add_executable(quod-check apps/check/main.cpp)
target_link_libraries(quod-check PRIVATE quod_commands)

set_property(SOURCE src/solver/api.cpp apps/check/main.cpp PROPERTY COMPILE_DEFINITIONS QUOD_VERSION="${PROJECT_VERSION}")

if(QUOD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
