/* The parts of conio.h that games use. ttt types whole lines, so a key is the first character of one. */

#ifndef TTT_CONIO_H
#define TTT_CONIO_H

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif
int ttt_read_key(void);
/* Only some compilers have this one, so many programs define it themselves. */
void clrscr(void);
#ifdef __cplusplus
}
#endif

static inline int getch(void) { return ttt_read_key(); }
static inline int _getch(void) { return ttt_read_key(); }
static inline int getche(void) { return ttt_read_key(); }
static inline int _getche(void) { return ttt_read_key(); }
static inline int putch(int character) { return putchar(character); }
static inline int _putch(int character) { return putchar(character); }

#endif
