/* What the test programs share. Include the API first. */

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define SUCCEEDS(result) mlirLogicalResultIsSuccess(result)
#define LINE(print, item) (print(item, show, NULL), puts(""))

static inline MlirStringRef text(const char *string) { return mlirStringRefCreateFromCString(string); }

static inline void show(MlirStringRef piece, void *unused) {
  (void)unused;
  fwrite(piece.data, 1, piece.length, stdout);
}

static inline void ignore(MlirStringRef piece, void *unused) { (void)piece, (void)unused; }
