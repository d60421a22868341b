/* The types of Tilir's C API, laid out as those of MLIR's mlir-c. Include tilir.h. */

#ifndef TILIR_TYPES_H
#define TILIR_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Where mlir-c's own headers came first, their types stand. */
#ifndef MLIR_C_IR_H

/* A handle is the size of a pointer, but is not an address. */
#define TILIR_HANDLE(Name) \
  typedef struct Mlir##Name { const void *ptr; } Mlir##Name
#define TILIR_NULLABLE_HANDLE(Name) \
  TILIR_HANDLE(Name);               \
  static inline bool mlir##Name##IsNull(Mlir##Name handle) { return !handle.ptr; } \
  struct Mlir##Name

TILIR_NULLABLE_HANDLE(AffineMap);
TILIR_NULLABLE_HANDLE(Attribute);
TILIR_NULLABLE_HANDLE(Block);
TILIR_NULLABLE_HANDLE(Context);
TILIR_NULLABLE_HANDLE(Dialect);
TILIR_NULLABLE_HANDLE(DialectRegistry);
TILIR_NULLABLE_HANDLE(IntegerSet);
TILIR_NULLABLE_HANDLE(Location);
TILIR_NULLABLE_HANDLE(Module);
TILIR_NULLABLE_HANDLE(Operation);
TILIR_NULLABLE_HANDLE(PassManager);
TILIR_NULLABLE_HANDLE(Region);
TILIR_NULLABLE_HANDLE(SymbolTable);
TILIR_NULLABLE_HANDLE(Type);
TILIR_NULLABLE_HANDLE(TypeID);
TILIR_NULLABLE_HANDLE(Value);
TILIR_HANDLE(AsmState);
TILIR_HANDLE(BytecodeWriterConfig);
TILIR_HANDLE(Diagnostic);
TILIR_HANDLE(DialectHandle);
TILIR_HANDLE(Identifier);
TILIR_HANDLE(OpOperand);
TILIR_HANDLE(OpPassManager);
TILIR_HANDLE(OpPrintingFlags);
TILIR_HANDLE(Pass);

#undef TILIR_NULLABLE_HANDLE
#undef TILIR_HANDLE

/* Bytes that need not end with a zero. Those that a function returns last as long as their context. */
typedef struct MlirStringRef {
  const char *data;
  size_t length;
} MlirStringRef;

static inline MlirStringRef mlirStringRefCreate(const char *data, size_t length) {
  MlirStringRef made = {data, length};
  return made;
}

typedef struct MlirLogicalResult {
  int8_t value;
} MlirLogicalResult;

static inline bool mlirLogicalResultIsSuccess(MlirLogicalResult result) { return result.value; }
static inline bool mlirLogicalResultIsFailure(MlirLogicalResult result) { return !result.value; }

static inline MlirLogicalResult mlirLogicalResultSuccess(void) {
  MlirLogicalResult made = {1};
  return made;
}

static inline MlirLogicalResult mlirLogicalResultFailure(void) {
  MlirLogicalResult made = {0};
  return made;
}

typedef struct MlirNamedAttribute {
  MlirIdentifier name;
  MlirAttribute attribute;
} MlirNamedAttribute;

/* Start one with mlirOperationStateGet, and end it with mlirOperationCreate, which frees its arrays. */
typedef struct MlirOperationState {
  MlirStringRef name;
  MlirLocation location;
  intptr_t nResults;
  MlirType *results;
  intptr_t nOperands;
  MlirValue *operands;
  intptr_t nRegions;
  MlirRegion *regions;
  intptr_t nSuccessors;
  MlirBlock *successors;
  intptr_t nAttributes;
  MlirNamedAttribute *attributes;
  bool enableResultTypeInference;
} MlirOperationState;

typedef enum { MlirWalkResultAdvance, MlirWalkResultInterrupt, MlirWalkResultSkip } MlirWalkResult;
typedef enum { MlirWalkPreOrder, MlirWalkPostOrder } MlirWalkOrder;
typedef enum { MLIR_PASS_DISPLAY_MODE_LIST, MLIR_PASS_DISPLAY_MODE_PIPELINE } MlirPassDisplayMode;
typedef enum {
  MlirDiagnosticError,
  MlirDiagnosticWarning,
  MlirDiagnosticNote,
  MlirDiagnosticRemark
} MlirDiagnosticSeverity;

typedef uint64_t MlirDiagnosticHandlerID;

/* A callback may call the API again. It must return: no longjmp, and no exception. */
typedef void (*MlirStringCallback)(MlirStringRef text, void *data);
typedef MlirWalkResult (*MlirOperationWalkCallback)(MlirOperation op, void *data);
typedef MlirLogicalResult (*MlirDiagnosticHandler)(MlirDiagnostic diagnostic, void *data);

#endif

typedef void (*MlirUserDataDeleter)(void *data);
typedef void (*MlirResourceDeleter)(void *data, const void *bytes, size_t size, size_t alignment);
typedef void (*MlirSymbolTableCallback)(MlirOperation table, bool usesAreVisible, void *data);

#endif
