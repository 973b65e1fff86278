find_package(benchmark CONFIG REQUIRED)

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(quod-bench ${bench_sources})
target_link_libraries(quod-bench PRIVATE quod_api benchmark::benchmark_main)
