# cmake -DNAME=LibClang -DVERSION=19 -P Probe.cmake fails unless the find module beside it finds that version.

cmake_minimum_required(VERSION 3.21)
set(CMAKE_FIND_LIBRARY_PREFIXES lib)
set(CMAKE_FIND_LIBRARY_SUFFIXES .so)
set(CMAKE_SYSTEM_PREFIX_PATH /usr/local /usr)
set(CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
find_package(${NAME} ${VERSION} REQUIRED)
