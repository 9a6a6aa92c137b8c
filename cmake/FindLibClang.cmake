# Finds the newest libclang, which has no pkg-config file. Set LibClang_ROOT to choose one.
#
# Defines LibClang_INCLUDE_DIR, LibClang_LIBRARY, LibClang_VERSION and LibClang_RESOURCE_DIR, which holds clang's own
# headers.

file(GLOB llvm_roots /usr/lib/llvm-* /usr/lib64/llvm* /usr/lib/llvm/*)
list(SORT llvm_roots COMPARE NATURAL ORDER DESCENDING)
find_path(LibClang_INCLUDE_DIR clang-c/Index.h HINTS ${llvm_roots} PATH_SUFFIXES include)
find_library(LibClang_LINK_LIBRARY clang HINTS "${LibClang_INCLUDE_DIR}/.." PATH_SUFFIXES lib lib64)

file(GLOB resources "${LibClang_INCLUDE_DIR}/../lib*/clang/*/include/stddef.h")
list(SORT resources COMPARE NATURAL ORDER DESCENDING)
if(LibClang_LINK_LIBRARY AND resources MATCHES "^([^;]*/clang/([0-9]+)[^/]*)/include/stddef.h")
    set(LibClang_VERSION "${CMAKE_MATCH_2}")
    cmake_path(SET LibClang_RESOURCE_DIR NORMALIZE "${CMAKE_MATCH_1}")
    # The name that the run-time package has too, unlike libclang.so, and that outlasts an update to it.
    cmake_path(GET LibClang_LINK_LIBRARY PARENT_PATH folder)
    find_file(LibClang_LIBRARY NAMES libclang-${LibClang_VERSION}.so.1 libclang.so.1 libclang.so.13 libclang.so
              PATHS "${folder}" NO_DEFAULT_PATH)
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibClang
    REQUIRED_VARS LibClang_LIBRARY LibClang_INCLUDE_DIR LibClang_RESOURCE_DIR VERSION_VAR LibClang_VERSION
    REASON_FAILURE_MESSAGE "Install libclang-22-dev, or build libgantry alone with -DGANTRY_BUILD_DOCGEN=OFF.")
