/* The console parts of windows.h. Colours, titles and sounds have no bearing on a game, so they do nothing. */

#ifndef TTT_WINDOWS_H
#define TTT_WINDOWS_H

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef void *HANDLE;
typedef int BOOL;
typedef short SHORT;
typedef unsigned short WORD;
typedef unsigned int UINT;
typedef unsigned long DWORD;
typedef struct { SHORT X, Y; } COORD;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;

#define FALSE 0
#define TRUE 1
#define TEXT(text) text
#define CP_UTF8 65001
#define STD_INPUT_HANDLE ((DWORD)-10)
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 4
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8
#define BACKGROUND_BLUE 16
#define BACKGROUND_GREEN 32
#define BACKGROUND_RED 64
#define BACKGROUND_INTENSITY 128

static inline HANDLE GetStdHandle(DWORD which) { return stdout; }
static inline BOOL GetConsoleMode(HANDLE console, DWORD *mode) { *mode = 0; return TRUE; }
static inline BOOL SetConsoleMode(HANDLE console, DWORD mode) { return TRUE; }
static inline BOOL SetConsoleTextAttribute(HANDLE console, WORD colours) { return TRUE; }
static inline BOOL SetConsoleCursorInfo(HANDLE console, const CONSOLE_CURSOR_INFO *info) { return TRUE; }
static inline BOOL SetConsoleTitle(const char *title) { return TRUE; }
static inline BOOL SetConsoleTitleA(const char *title) { return TRUE; }
static inline BOOL SetConsoleCP(UINT page) { return TRUE; }
static inline BOOL SetConsoleOutputCP(UINT page) { return TRUE; }
static inline BOOL Beep(DWORD pitch, DWORD milliseconds) { return TRUE; }

static inline BOOL SetConsoleCursorPosition(HANDLE console, COORD at) {
    return printf("\033[%d;%dH", at.Y + 1, at.X + 1) > 0;
}

static inline void Sleep(DWORD milliseconds) {
    struct timespec length = {(time_t)(milliseconds / 1000), (long)(milliseconds % 1000 * 1000000)};
    fflush(stdout);
    nanosleep(&length, NULL);
}

#endif
