/* Linked into each C or C++ program that ttt builds. A name that the program defines itself wins. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

/* How many seconds of sleep have been skipped. The clock moves on by as many. */
static double skipped_seconds;

/* Each run sees a clock that is slow by another number of seconds, up to an hour. So programs that
   call srand(time(0)) in the same second still make different choices. */
__attribute__((weak)) time_t time(time_t *result) {
    static long lag;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (!lag) lag = 1 + (now.tv_nsec / 1000 + getpid()) % 3600;
    time_t seen = now.tv_sec - lag + (time_t)skipped_seconds;
    if (result) *result = seen;
    return seen;
}

/* ttt types whole lines, so a key is the first character of one. This goes round the buffer of
   stdin, as it does on Windows. */
__attribute__((weak)) int _getch(void) {
    char line[256];
    fflush(stdout);
    if (read(0, line, sizeof line) <= 0) return EOF;
    return line[0] == '\n' ? '\r' : line[0];
}

__attribute__((weak)) int getch(void) { return _getch(); }
__attribute__((weak)) int getche(void) { return _getch(); }
__attribute__((weak)) int _getche(void) { return _getch(); }
__attribute__((weak)) int putch(int character) { return putchar(character); }
__attribute__((weak)) int _putch(int character) { return putchar(character); }
__attribute__((weak)) void clrscr(void) { fputs("\033[2J", stdout); }

/* The commands for the look of the console, and Windows' `pause`, succeed at once. */
__attribute__((weak)) int system(const char *command) {
    const char *skipped[] = {"cls", "clear", "pause", "color", "title", "chcp", "mode"};
    const char *name = command ? command + (*command == '@') : "";
    for (int index = 0; index < 7; index++) {
        size_t length = strcspn(name, " >|");
        if (length == strlen(skipped[index]) && !strncasecmp(name, skipped[index], length)) {
            if (index < 2) fputs("\033[2J", stdout);
            return 0;
        }
    }
    return ((int (*)(const char *))dlsym(RTLD_NEXT, "system"))(command);
}

#ifdef __linux__
#include <sys/stat.h>
#include <sys/syscall.h>

/* The folder has two links, and one more for each thread. */
static int has_one_thread(void) {
    struct stat threads;
    return !stat("/proc/self/task", &threads) && threads.st_nlink == 3;
}

/* With TTT_SKIP_SLEEPS, a program with one thread skips each sleep of under 6 seconds, up to 5 minutes in all. */
__attribute__((weak)) int nanosleep(const struct timespec *length, struct timespec *left) {
    if (getenv("TTT_SKIP_SLEEPS") && length->tv_sec < 6 && skipped_seconds < 300 && has_one_thread()) {
        skipped_seconds += length->tv_sec + length->tv_nsec / 1e9;
        return 0;
    }
    return syscall(SYS_clock_nanosleep, CLOCK_MONOTONIC, 0, length, left);
}

/* A loop that keeps setting one seed is waiting for the clock to give it another, so that is skipped too. */
__attribute__((weak)) void srand(unsigned seed) {
    static unsigned last_seed, repeats;
    repeats = seed == last_seed ? repeats + 1 : 0;
    last_seed = seed;
    if (repeats == 200 && getenv("TTT_SKIP_SLEEPS") && skipped_seconds < 300) skipped_seconds++;
    ((void (*)(unsigned))dlsym(RTLD_NEXT, "srand"))(seed);
}

__attribute__((weak)) int usleep(useconds_t length) {
    return nanosleep(&(struct timespec){length / 1000000, length % 1000000 * 1000}, NULL);
}

__attribute__((weak)) unsigned sleep(unsigned seconds) {
    struct timespec left = {seconds, 0};
    return nanosleep(&left, &left) ? left.tv_sec : 0;
}
#endif

/* C reports a refusal by the sandbox only in errno, and a careless program then dies without a
   word. So we pass errno on, inside an escape code that a terminal does not show. */
static void report_errno(int is_crash) {
    int code = errno;
    if (code == EACCES || code == EPERM || code == ENOMEM || (code == ENOENT && is_crash)) {
        const char *parts[] = {"\033]errno;", strerror(code), "\a\n"};
        for (int part = 0; part < 3; part++) write(2, parts[part], strlen(parts[part]));
    }
}

/* A call that has failed gives a null pointer, so a crash at any other address has another cause. */
static void on_crash(int signal_number, siginfo_t *cause, void *context) {
    if (signal_number == SIGABRT) report_errno(0);
    else if (cause->si_code > 0 && (size_t)cause->si_addr < 4096) report_errno(1);
    raise(signal_number);
}

__attribute__((constructor)) static void at_start(void) {
    struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_RESETHAND};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGABRT, &action, NULL);
}

__attribute__((destructor)) static void at_end(void) { report_errno(0); }

#ifdef MAIN_IS_VOID
/* The exit code of `void main` is whatever was left in a register, and means nothing. */
void __real_main(int count, char **arguments);
int __wrap_main(int count, char **arguments) {
    __real_main(count, arguments);
    return 0;
}
#endif
