# cmake -B build && cmake --build build
# For a board, give your toolchain file, and its folder as -DTHIMBLE=thimble/rp2040.
cmake_minimum_required(VERSION 3.13)
project(guards C)

set(THIMBLE "thimble/host" CACHE STRING "The folder that `cargo thimble sdk` wrote")
include("${THIMBLE}/thimble.cmake")

add_executable(guards main.c guards.c)
target_compile_features(guards PRIVATE c_std_99)
target_link_libraries(guards PRIVATE thimble::thimble)
