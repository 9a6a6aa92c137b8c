# gantrydoc: a static library, which the tests link too, and the program around it.

find_package(PkgConfig REQUIRED)
if(IS_DIRECTORY "${GANTRY_LOCAL_PREFIX}")
    pkg_get_variable(system_folders pkg-config pc_path)
    set(ENV{PKG_CONFIG_LIBDIR} "${system_folders}:${GANTRY_LOCAL_PREFIX}/lib/pkgconfig")
endif()
pkg_check_modules(DocgenLibraries REQUIRED IMPORTED_TARGET glib-2.0>=2.68 jansson zlib libcmark-gfm)
pkg_check_modules(Gio REQUIRED IMPORTED_TARGET gio-2.0 gio-unix-2.0)
pkg_check_modules(Microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd)
find_library(CMARK_GFM_EXTENSIONS cmark-gfm-extensions HINTS ${DocgenLibraries_LIBRARY_DIRS} REQUIRED)
find_package(LibClang 19 REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/docgen/(cli/(doxygen/)?main\\.c|examples/support/)")
add_library(docgen STATIC ${sources})
gantry_strict_warnings(docgen)
target_include_directories(docgen PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(docgen
    PUBLIC GANTRYDOC_VERSION="${PROJECT_VERSION}"
           GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_68 GLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_68
    PRIVATE GANTRYDOC_LIBCLANG="${LibClang_LIBRARY}" GANTRYDOC_CLANG_RESOURCES="${LibClang_RESOURCE_DIR}")
# libclang is opened at run time, by the process that parses: loading it takes longer than many a whole build.
target_include_directories(docgen SYSTEM PUBLIC "${LibClang_INCLUDE_DIR}")
target_link_libraries(docgen PUBLIC PkgConfig::DocgenLibraries PkgConfig::Gio PkgConfig::Microhttpd
                      "${CMARK_GFM_EXTENSIONS}" Threads::Threads ${CMAKE_DL_LIBS} m)

foreach(embedded IN ITEMS "theme_files;theme" "example_support;examples/support" "parse_support;parse/support"
                          "output_support;output/support" "example_runner;runner")
    list(GET embedded 0 name)
    list(GET embedded 1 folder)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS "${folder}/*")
    gantry_embed_files(docgen ${name} "${CMAKE_CURRENT_SOURCE_DIR}/${folder}" ${files})
endforeach()

# Only an exported project uses this file. It is compiled here too, so that it is held to the same warnings and linters.
add_library(exported_main OBJECT examples/support/main.c)
gantry_strict_warnings(exported_main)
target_include_directories(exported_main PRIVATE .)
add_dependencies(docgen exported_main)

add_executable(gantrydoc cli/main.c)
add_executable(gantrydoc-doxygen cli/doxygen/main.c)
foreach(program IN ITEMS gantrydoc gantrydoc-doxygen)
    add_executable(Gantry::${program} ALIAS ${program})
    gantry_strict_warnings(${program})
    target_link_libraries(${program} PRIVATE docgen)
    target_link_options(${program} PRIVATE LINKER:--as-needed)
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endforeach()

# Most programs that run Doxygen look for that name on the PATH, so a folder holds nothing but a link of that name.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_BINDIR BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBEXECDIR}/gantrydoc"
           OUTPUT_VARIABLE to_programs)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/gantrydoc")
file(CREATE_LINK "${to_programs}/gantrydoc-doxygen" "${PROJECT_BINARY_DIR}/libexec/gantrydoc/doxygen" SYMBOLIC)
