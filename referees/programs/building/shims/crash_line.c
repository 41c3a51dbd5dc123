/* Compiled along with a C or C++ bot under --debug.
 *
 * AddressSanitizer buries the author's line among library frames and ends with a hex dump, while
 * a fault report shows only the end of stderr. So its report is cut down to the bot's own frames,
 * and ends with the line at fault.
 */

#include <fcntl.h>
#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <string.h>

enum { FRAMES_SHOWN = 8 };

/* A frame is ">MODULE>FILE:LINE in FUNCTION". */
const char *__asan_default_options(void) {
    return "detect_leaks=0:handle_abort=1:handle_sigill=1:color=never:print_summary=0"
           ":stack_trace_format='>%m>%s:%l in %f'";
}

/* arena calls the binary NAME.bin. The library's templates are compiled into it too. */
static const char *own_place(const char *frame) {
    const char *found = strstr(frame, ".bin>");
    if (!found || strstr(found, "<null>") || strstr(found, "/include/c++/")) return NULL;
    return found + strlen(".bin>");
}

static void retell(const char *report) {
    static char line[1024], crash[1024];
    int frames = 0;
    while (*report && strncmp(report, "Shadow bytes", 12) != 0) {
        int length = (int)strcspn(report, "\n");
        snprintf(line, sizeof line, "%.*s", length, report);
        report += length + (report[length] != '\0');
        if (line[0] != '>') {
            frames = 0;
            if (line[0] && !strstr(line, "=====")) fprintf(stderr, "%s\n", line);
        } else if (own_place(line) && frames++ < FRAMES_SHOWN) {
            fprintf(stderr, "    %s\n", own_place(line));
            if (!crash[0]) strcpy(crash, own_place(line));
        }
    }
    if (crash[0]) fprintf(stderr, "Crashed at %s\n", crash);
}

void __asan_on_error(void) {
    __sanitizer_set_report_fd((void *)(long)open("/dev/null", O_WRONLY));
    __asan_set_error_report_callback(retell);
}
