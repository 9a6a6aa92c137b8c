# Each NAME.c here is a g_test program and the CTest test docgen/NAME. Those in slow/ get the label `slow`.

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(docgen_test_support STATIC ${support})
target_link_libraries(docgen_test_support PUBLIC docgen)
target_include_directories(docgen_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(docgen_test_support PUBLIC
    GANTRYDOC_PROGRAM="$<TARGET_FILE:gantrydoc>" GANTRY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

file(GLOB tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c slow/*.c)
foreach(source IN LISTS tests)
    cmake_path(GET source STEM name)
    add_executable(docgen_${name} ${source})
    target_link_libraries(docgen_${name} PRIVATE docgen_test_support)
    add_dependencies(docgen_${name} gantrydoc gantrydoc-doxygen)
    add_test(NAME docgen/${name} COMMAND docgen_${name})
    set_tests_properties(docgen/${name} PROPERTIES LABELS docgen TIMEOUT 600 SKIP_RETURN_CODE 77)
    if(source MATCHES "^slow/")
        set_property(TEST docgen/${name} APPEND PROPERTY LABELS slow)
    endif()
endforeach()
