/* Calls that are undefined in mlir-c. Here each emits an error and returns null or zero. */

#include <string.h>
#include <tilir.h>

#include "support.h"

static MlirLogicalResult on_diagnostic(MlirDiagnostic diagnostic, void *unused) {
  (void)unused;
  LINE(mlirDiagnosticPrint, diagnostic);
  return mlirLogicalResultSuccess();
}

static MlirWalkResult destroy_constants(MlirOperation op, void *count) {
  if (mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(op)), text("arith.constant"))) {
    mlirOperationDestroy(op);
    ++*(int *)count;
  }
  return MlirWalkResultAdvance;
}

static char saved[4096];

static void save(MlirStringRef piece, void *length) {
  CHECK(*(size_t *)length + piece.length <= sizeof saved);
  memcpy(saved + *(size_t *)length, piece.data, piece.length);
  *(size_t *)length += piece.length;
}

/* Destroys the op that is being printed, and counts the text that still comes. */
static MlirOperation printed;

static void destroy_printed(MlirStringRef piece, void *length) {
  if (*(size_t *)length == 0)
    mlirOperationDestroy(printed);
  *(size_t *)length += piece.length;
}

static void print_weights(MlirContext ctx) {
  static int32_t weights[100000] = {1};
  MlirType type = mlirTypeParseGet(ctx, text("tensor<100000xi32>"));
  printed = mlirModuleGetOperation(mlirModuleCreateEmpty(mlirLocationUnknownGet(ctx)));
  mlirOperationSetAttributeByName(printed, text("a.b"), mlirDenseElementsAttrInt32Get(type, 100000, weights));
  size_t length = 0;
  mlirOperationPrint(printed, destroy_printed, &length);
  CHECK(length == 2 * sizeof weights + strlen("module attributes {a.b = dense<\"0x\"> : tensor<100000xi32>} {\n}\n"));
}

int main(void) {
  MlirContext ctx = mlirContextCreate(), other = mlirContextCreate();
  mlirContextAttachDiagnosticHandler(ctx, on_diagnostic, NULL, NULL);
  MlirModule module = mlirModuleCreateParse(ctx, text("func.func @f() -> i32 { %0 = arith.constant 1 : i32 return %0 : i32 }"));
  MlirOperation top = mlirModuleGetOperation(module), function = mlirBlockGetFirstOperation(mlirModuleGetBody(module));
  MlirBlock entry = mlirRegionGetFirstBlock(mlirOperationGetFirstRegion(function));
  MlirOperation constant = mlirBlockGetFirstOperation(entry);
  MlirType i32 = mlirIntegerTypeGet(ctx, 32);

  size_t length = 0;
  mlirOperationWriteBytecode(top, save, &length);
  MlirModule again = mlirModuleCreateParse(ctx, mlirStringRefCreate(saved, length));
  mlirOperationPrint(mlirModuleGetOperation(again), show, NULL);

  print_weights(ctx);

  CHECK(mlirValueIsNull(mlirOperationGetResult(constant, 1)));
  CHECK(mlirValueIsNull(mlirOperationGetResult(constant, -1)));
  CHECK(mlirFloatTypeGetWidth(i32) == 0);
  CHECK(mlirTypeIsNull(mlirVectorTypeGet(1, (int64_t[]){-3}, i32)));
  CHECK(mlirTypeIsNull(mlirVectorTypeGet(1, NULL, i32)));
  CHECK(mlirAttributeIsNull(mlirDenseElementsAttrFloatSplatGet(mlirTypeParseGet(ctx, text("tensor<2xi32>")), 1)));
  mlirValueSetType(mlirOperationGetResult(constant, 0), mlirIndexTypeGet(other));
  mlirBlockAppendOwnedOperation(entry, function);
  MlirOperationState state = mlirOperationStateGet(text("arith.adi"), mlirLocationUnknownGet(ctx));
  mlirOperationStateAddResults(&state, 1, &i32);
  CHECK(mlirOperationIsNull(mlirOperationCreate(&state)));

  int destroyed = 0;
  mlirOperationWalk(top, destroy_constants, &destroyed, MlirWalkPreOrder);
  CHECK(destroyed == 1 && mlirOperationGetNumResults(constant) == 0);
  CHECK(!mlirOperationVerify(top));

  MlirRegion loose = mlirRegionCreate();
  mlirRegionAppendOwnedBlock(loose, mlirBlockCreate(0, NULL, NULL));
  mlirRegionDestroy(loose);

  /* With no context left, the errors go to standard error. */
  mlirContextDestroy(ctx);
  mlirContextDestroy(other);
  CHECK(mlirBlockIsNull(mlirRegionGetFirstBlock(loose)));
  CHECK(mlirIntegerTypeGetWidth(i32) == 0);
  CHECK(mlirOperationGetNumRegions((MlirOperation){NULL}) == 0);
  mlirContextDestroy(ctx);
  return 0;
}
