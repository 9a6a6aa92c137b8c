# Each NAME.test.mjs here is the CTest test site/NAME. Those in browser/ drive Chromium and those in slow/
# build real libraries, and both get the label `slow`.

find_program(NODE_PROGRAM NAMES node nodejs)

function(add_site_test name)
    if(NODE_PROGRAM)
        add_test(NAME site/${name} COMMAND "${NODE_PROGRAM}" ${ARGN})
    else()
        add_test(NAME site/${name} COMMAND sh -c "echo 'Skipped: Node.js is not installed'; exit 77")
    endif()
    set_tests_properties(site/${name} PROPERTIES LABELS site TIMEOUT 600 SKIP_RETURN_CODE 77
                         ENVIRONMENT "GANTRYDOC=$<TARGET_FILE:gantrydoc>")
endfunction()

file(GLOB tests CONFIGURE_DEPENDS *.test.mjs browser/*.test.mjs slow/*.test.mjs)
foreach(test IN LISTS tests)
    cmake_path(GET test STEM name)
    add_site_test(${name} "${test}")
    if(test MATCHES "/(browser|slow)/[^/]*$")
        set_property(TEST site/${name} APPEND PROPERTY LABELS slow)
    endif()
endforeach()

# Gantry's own site, which `make docs` and `make slow-test` build.
add_site_test(own_links "${CMAKE_CURRENT_SOURCE_DIR}/check-links.mjs" "${PROJECT_SOURCE_DIR}/build/docs")
set_property(TEST site/own_links APPEND PROPERTY LABELS slow)
