/* Linked into each C or C++ program that ttt builds. A name that the program defines itself wins. */

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Each run sees a clock that is slow by another number of seconds, up to an hour. So programs that
   call srand(time(0)) in the same second still make different choices. */
__attribute__((weak)) time_t time(time_t *result) {
    static long lag;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (!lag) lag = 1 + (now.tv_nsec / 1000 + getpid()) % 3600;
    if (result) *result = now.tv_sec - lag;
    return now.tv_sec - lag;
}

/* C reports a refusal by the sandbox only in errno, and a careless program then dies without a
   word. So we pass errno on, inside an escape code that a terminal does not show. */
static void report_errno(int is_crash) {
    int code = errno;
    if (code == EACCES || code == EPERM || code == ENOMEM || (code == ENOENT && is_crash)) {
        const char *parts[] = {"\033]errno;", strerror(code), "\a\n"};
        for (int part = 0; part < 3; part++) write(2, parts[part], strlen(parts[part]));
    }
}

static void on_crash(int signal_number) {
    report_errno(signal_number != SIGABRT);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

__attribute__((constructor)) static void at_start(void) {
    signal(SIGSEGV, on_crash);
    signal(SIGABRT, on_crash);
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
