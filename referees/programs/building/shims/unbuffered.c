/* Compiled along with a C or C++ bot under --forgive-flush: all that it prints goes out at once. */

#include <stdio.h>

__attribute__((constructor)) static void unbuffer(void) { setbuf(stdout, NULL); }

#ifdef __cplusplus
#include <iostream>

static auto earlier_flags = std::cout.setf(std::ios::unitbuf);
#endif
