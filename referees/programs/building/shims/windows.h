/* Included ahead of C or C++ that was written for Visual C++ or MinGW.
 *
 * It includes as little as it can, since a program may use a name such as `time` for itself.
 */

#include <stdarg.h>
#include <stdio.h>
#ifdef __cplusplus
#include <cstdio>
#endif

/* There is no console: nobody presses a key, and nothing is cleared. */
static inline int getch(void) { return '\r'; }
static inline int _getch(void) { return '\r'; }
static inline void clrscr(void) {}
static inline int SetConsoleCP(unsigned page) { return 1; }
static inline int SetConsoleOutputCP(unsigned page) { return 1; }

#ifdef _WIN32
/* MinGW has the rest itself. A program that needs more of Windows builds in the usual dialect. */
#include <stdlib.h>
#include <string.h>
#include <tchar.h>
typedef unsigned long DWORD;
#ifdef __cplusplus
extern "C" {
#endif
__declspec(dllimport) void __stdcall Sleep(DWORD);
__declspec(dllimport) DWORD __stdcall GetTickCount(void);
#ifdef __cplusplus
}
#endif
#else

#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#define _int64 long long
#define _I64_MAX 9223372036854775807LL
#define _I64_MIN (-_I64_MAX - 1)
#define __cdecl
#define __fastcall
#define __stdcall
#define __declspec(what)
#define __forceinline inline
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define __min(a, b) ((a) < (b) ? (a) : (b))
#define __popcnt __builtin_popcount
#define __popcnt64 __builtin_popcountll
#define _abs64 __builtin_llabs
#define _countof(array) (sizeof(array) / sizeof *(array))
#define _getchar_nolock getchar_unlocked
#define _putchar_nolock putchar_unlocked
#define _isnan __builtin_isnan
#define _hypot __builtin_hypot
#define stricmp __builtin_strcasecmp
#define _stricmp __builtin_strcasecmp
#define strcmpi __builtin_strcasecmp
#define CLK_TCK CLOCKS_PER_SEC

typedef char _TCHAR, TCHAR;
typedef unsigned DWORD;
typedef int errno_t;

/* dialects/windows_numbers.py writes this for `long`, and then %ld must mean %d. */
#define ARENA_LONG int
#ifdef ARENA_NARROW_FORMATS
#define ARENA_CHANGED_LETTERS "Il"
#else
#define ARENA_CHANGED_LETTERS "I"
#endif

/* The format with %lld for %I64d. glibc would read I as a flag, and 64 as a width. */
static inline const char *arena_format(const char *format) {
    static __thread char changed[4096];
    char *to = changed;
    int converting = 0;
    if (!__builtin_strpbrk(format, ARENA_CHANGED_LETTERS)) return format;
    if (__builtin_strlen(format) >= sizeof changed) return format;
    while (*format) {
#ifdef ARENA_NARROW_FORMATS
        if (converting && *format == 'l' && format[1] && __builtin_strchr("diuxXo", format[1])) format++;
#endif
        if (converting && format[0] == 'I' && (format[1] == '6' || format[1] == '3') && format[2]) {
            if (format[1] == '6') *to++ = 'l', *to++ = 'l';
            format += 3;
            continue;
        }
        if (*format == '%') converting = !converting;
        else if (!__builtin_strchr("-+ #*.0123456789", *format)) converting = 0;
        *to++ = *format++;
    }
    *to = 0;
    return changed;
}

/* Reads from `file`, or else from `text`. A size follows each argument for %s, %c and %[. */
static inline int arena_scanf_s(FILE *file, const char *text, const char *format, ...) {
    void *p[24] = {0};
    const char *at = format = arena_format(format);
    int count = 0;
    va_list arguments;
    va_start(arguments, format);
    while (count < 24 && (at = __builtin_strchr(at, '%')) && *++at) {
        if (*at == '%' || *at == '*') {
            at++;
            continue;
        }
        at += __builtin_strspn(at, "0123456789hlLjzt");
        p[count++] = va_arg(arguments, void *);
        if (*at == 's' || *at == 'c' || *at == '[') (void)va_arg(arguments, unsigned);
    }
    va_end(arguments);
#define ARENA_8(p) (p)[0], (p)[1], (p)[2], (p)[3], (p)[4], (p)[5], (p)[6], (p)[7]
    return file ? fscanf(file, format, ARENA_8(p), ARENA_8(p + 8), ARENA_8(p + 16))
                : sscanf(text, format, ARENA_8(p), ARENA_8(p + 8), ARENA_8(p + 16));
}

static inline char *arena_gets(char *line) {
    char *to = line;
    int c;
    while ((c = getchar()) != EOF && c != '\n') *to++ = (char)c;
    if (c == EOF && to == line) return 0;
    if (to > line && to[-1] == '\r') to--;
    *to = 0;
    return line;
}

#ifdef __cplusplus
namespace std { using ::arena_gets; }

template <size_t N> int sprintf_s(char (&to)[N], const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(to, N, arena_format(format), arguments);
    va_end(arguments);
    return length;
}
static inline int strcpy_s(char *to, const char *from) { return !__builtin_strcpy(to, from); }
static inline int strcat_s(char *to, const char *from) { return !__builtin_strcat(to, from); }
#endif

static inline int sprintf_s(char *to, size_t size, const char *format, ...) {
    int length;
    va_list arguments;
    va_start(arguments, format);
    length = vsnprintf(to, size, arena_format(format), arguments);
    va_end(arguments);
    return length;
}
static inline int strcpy_s(char *to, size_t size, const char *from) {
    return !__builtin_strcpy(to, from);
}
static inline int strcat_s(char *to, size_t size, const char *from) {
    return !__builtin_strcat(to, from);
}
static inline int fopen_s(FILE **file, const char *name, const char *mode) {
    return !(*file = fopen(name, mode));
}
static inline int freopen_s(FILE **file, const char *name, const char *mode, FILE *old) {
    return !(*file = freopen(name, mode, old));
}

static inline char *_strrev(char *text) {
    char *left = text, *right = text + __builtin_strlen(text), kept;
    while (right - left > 1) kept = *left, *left++ = *--right, *right = kept;
    return text;
}
static inline char *_strupr(char *text) {
    char *at;
    for (at = text; *at; at++) *at = (char)__builtin_toupper(*at);
    return text;
}
static inline char *_strlwr(char *text) {
    char *at;
    for (at = text; *at; at++) *at = (char)__builtin_tolower(*at);
    return text;
}
static inline char *_i64toa(long long number, char *text, int base) {
    int minus = number < 0 && base == 10;
    unsigned long long rest = minus ? -(unsigned long long)number : number;
    char *to = text;
    do *to++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
    while (rest /= base);
    if (minus) *to++ = '-';
    *to = 0;
    return _strrev(text);
}
static inline char *_itoa(int number, char *text, int base) {
    return _i64toa(base == 10 ? (long long)number : (unsigned)number, text, base);
}
static inline long long _atoi64(const char *text) {
    long long number = 0;
    sscanf(text, "%lld", &number);
    return number;
}
static inline char *strrev(char *text) { return _strrev(text); }
static inline char *strupr(char *text) { return _strupr(text); }
static inline char *strlwr(char *text) { return _strlwr(text); }
static inline char *itoa(int number, char *text, int base) { return _itoa(number, text, base); }
static inline char *ltoa(int number, char *text, int base) { return _itoa(number, text, base); }

/* The system's functions are declared under other names, which leaves their own names free. */
#define ARENA_TEXT(word) #word
#define ARENA_SYMBOL(prefix, name) __asm__(ARENA_TEXT(prefix) name)
int arena_usleep(unsigned) ARENA_SYMBOL(__USER_LABEL_PREFIX__, "usleep");
int arena_time_of_day(long *, void *) ARENA_SYMBOL(__USER_LABEL_PREFIX__, "gettimeofday");
static inline void Sleep(DWORD milliseconds) { arena_usleep(milliseconds * 1000); }
static inline unsigned long long GetTickCount64(void) {
    long now[2] = {0, 0};
    arena_time_of_day(now, 0);
    return now[0] % 1000000 * 1000 + now[1] / 1000;
}
static inline DWORD GetTickCount(void) { return (DWORD)GetTickCount64(); }

int arena_wide_rand(void) ARENA_SYMBOL(__USER_LABEL_PREFIX__, "rand");
long arena_microseconds(void) ARENA_SYMBOL(__USER_LABEL_PREFIX__, "clock");
static inline int arena_rand(void) { return arena_wide_rand() & 32767; }
static inline long arena_clock(void) { return arena_microseconds() / 1000; }
#ifdef __cplusplus
namespace std { using ::arena_rand; using ::arena_clock; }
#endif

#undef printf
#undef fprintf
#undef sprintf
#undef snprintf
#define printf(format, ...) printf(arena_format(format), ##__VA_ARGS__)
#define scanf(format, ...) scanf(arena_format(format), ##__VA_ARGS__)
#define fprintf(to, format, ...) fprintf(to, arena_format(format), ##__VA_ARGS__)
#define fscanf(from, format, ...) fscanf(from, arena_format(format), ##__VA_ARGS__)
#define sprintf(to, format, ...) sprintf(to, arena_format(format), ##__VA_ARGS__)
#define sscanf(from, format, ...) sscanf(from, arena_format(format), ##__VA_ARGS__)
#define snprintf(to, size, format, ...) snprintf(to, size, arena_format(format), ##__VA_ARGS__)
#define vprintf(format, list) vprintf(arena_format(format), list)
#define vfprintf(to, format, list) vfprintf(to, arena_format(format), list)
#define _snprintf snprintf
#define printf_s printf
#define fprintf_s fprintf
#define scanf_s(...) arena_scanf_s(stdin, 0, __VA_ARGS__)
#define fscanf_s(file, ...) arena_scanf_s(file, 0, __VA_ARGS__)
#define sscanf_s(text, ...) arena_scanf_s(0, text, __VA_ARGS__)
#define gets arena_gets
#define gets_s(line, ...) arena_gets(line)
#endif
