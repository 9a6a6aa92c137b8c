/* The floor for gantrydoc's time and memory: libclang parses the command line's file, and nothing else happens. */
#include <clang-c/Index.h>
#include <stddef.h>

int main(int argc, char **argv) {
    unsigned options = CXTranslationUnit_SkipFunctionBodies | CXTranslationUnit_KeepGoing |
                       CXTranslationUnit_DetailedPreprocessingRecord;
    return !clang_parseTranslationUnit(clang_createIndex(0, 0), NULL, (const char *const *)argv + 1, argc - 1, NULL, 0,
                                       options);
}
