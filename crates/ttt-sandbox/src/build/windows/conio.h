/* The parts of conio.h that games use. They are defined in runtime.c, so that a program may define
   one itself, or call it without this header. */

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif
int getch(void), _getch(void), getche(void), _getche(void), putch(int), _putch(int);
void clrscr(void);
#ifdef __cplusplus
}
#endif
