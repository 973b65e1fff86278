file(GLOB yardstick_sources CONFIGURE_DEPENDS yardsticks/*.cpp)
add_executable(quod-yardstick ${yardstick_sources})
target_link_libraries(quod-yardstick PRIVATE absl::flat_hash_map)
# A throwaway program would be built for the machine in hand.
target_compile_options(quod-yardstick PRIVATE -O3 -march=native)
