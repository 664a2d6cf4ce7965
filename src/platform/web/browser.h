/* How C and the page's JavaScript, in src/web/page, call each other. Only numbers cross: a text or
 * a picture is passed as its address in the program's memory. */
#ifndef PLATFORM_WEB_BROWSER_H
#define PLATFORM_WEB_BROWSER_H

#include "base/error.h"

/* Declares a function that is written in JavaScript, and listed under that name in start.js. */
#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(name)))

/* Declares a function that JavaScript calls. types.d.ts lists their types. */
#define FOR_PAGE(name) __attribute__((export_name(name)))

/* Ends the program, and says why in place of its picture. It is in src/web/main.c, which
 * knows the language. */
void browser_fail(const Error *error);

#endif
