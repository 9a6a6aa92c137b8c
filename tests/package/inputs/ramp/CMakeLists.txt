# A small library that uses Gantry as anyone's would: installed, or with -DGANTRY_URL=... fetched from git.
cmake_minimum_required(VERSION 3.21)
project(Ramp VERSION 1.2 LANGUAGES C)

if(GANTRY_URL)
    include(FetchContent)
    FetchContent_Declare(Gantry GIT_REPOSITORY "${GANTRY_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(Gantry)
else()
    find_package(Gantry 0.1 REQUIRED)
endif()

add_library(ramp src/ramp.c)
target_include_directories(ramp PUBLIC include)
target_compile_definitions(ramp PUBLIC "RAMP_NAME=\"the ramp\"")
target_link_libraries(ramp PRIVATE Gantry::gantry)
gantry_embed_kernels(ramp src/fill.cu DEFINITIONS FIRST=10 ARCHITECTURES ${RAMP_ARCHITECTURES})

add_executable(show src/show.c)
target_link_libraries(show PRIVATE ramp)

enable_testing()
gantry_add_docs(ramp)
