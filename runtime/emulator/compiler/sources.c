/* Writes out what a compilation reads: the prelude, the headers, and the source with a description of each kernel. */
#include "steps.h"

#include <gantry_emulator_prelude.h>
#include <gantry_standard_headers.h>
#include <string.h>
#include <sys/stat.h>

/* The toolkit's headers that have nothing more for a kernel. */
static const char *const in_the_prelude[] = {"cuda_runtime.h", "device_launch_parameters.h", "vector_functions.h",
                                             "vector_types.h"};

static void write_literal(FILE *file, const char *text) {
    fputc('"', file);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
            fprintf(file, "\\%03o", (unsigned char)*text);
        else
            fputc(*text, file);
    }
    fputc('"', file);
}

/* Messages call the text by its own name. For a debugger, it keeps the name of the file that can be listed. */
static void write_text(FILE *file, const char *name, const char *text) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    struct stat status;
    if (!gt_emu_settings.debug || stat(name, &status) == 0) {
        fputs("#line 1 ", file);
        write_literal(file, name);
        fputc('\n', file);
    }
    fputs(text + (strncmp(text, byte_order_mark, 3) == 0 ? 3 : 0), file);
}

/* Gantry's own headers are marked as the system's, so that their volatiles and casts don't slow every kernel. */
static void write_header(EmuBuild *build, const char *folder, const char *name, const char *text) {
    FILE *file = gt_emu_build_create_file(build, folder, name);
    if (!file)
        return;
    if (strncmp(name, "gantry/", strlen("gantry/")) == 0)
        fputs("#pragma GCC system_header\n", file);
    char label[PATH_MAX];
    snprintf(label, sizeof label, "%s%s", strcmp(folder, "prelude") == 0 ? "gantry/emulator/" : "", name);
    write_text(file, label, text);
    gt_emu_build_close_file(build, file);
}

void gt_emu_write_sources(EmuBuild *build, const GtCompileRequest *request) {
    for (const struct gantry_standard_headers_file *header = gantry_standard_headers; header->path; header++)
        write_header(build, "include", header->path, header->text);
    for (const struct gantry_emulator_prelude_file *header = gantry_emulator_prelude; header->path; header++)
        write_header(build, "prelude", header->path, header->text);
    for (size_t i = 0; i < sizeof in_the_prelude / sizeof *in_the_prelude; i++)
        write_header(build, "include", in_the_prelude[i], "");
    for (size_t i = 0; i < request->header_count; i++)
        write_header(build, "include", request->headers[i].name, request->headers[i].text);

    FILE *file = gt_emu_build_create_file(build, "source", "kernel.cu");
    if (!file)
        return;
    write_text(file, request->name ? request->name : "kernel.cu", request->source);
    if (request->kernel_count)
        fputs("\n\n#include <gantry/details/signature.cuh>\n#line 1 \"" EMU_DESCRIPTIONS "\"\n", file);
    for (size_t i = 0; i < request->kernel_count; i++)
        fprintf(file, "EMU_DESCRIBE(%zu, %s)\n", i, request->kernels[i]);
    gt_emu_build_close_file(build, file);
}
