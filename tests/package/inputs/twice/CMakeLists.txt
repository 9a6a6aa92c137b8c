# A header-only C++ library, known by an alias, whose include folders are a list inside a generator expression.
cmake_minimum_required(VERSION 3.21)
project(Twice LANGUAGES CXX)
find_package(Gantry 0.1 REQUIRED)

add_library(twice INTERFACE)
add_library(Twice::twice ALIAS twice)
file(CONFIGURE OUTPUT generated/factor.hpp CONTENT "#define TWICE_FACTOR 2\n")
target_include_directories(twice INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${PROJECT_BINARY_DIR}/generated>" $<INSTALL_INTERFACE:include>)
target_compile_features(twice INTERFACE cxx_std_20)

enable_testing()
gantry_add_docs(Twice::twice)
