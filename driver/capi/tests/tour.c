/* Builds, verifies, transforms and prints a module, and visits the rest of the API.
 *
 * It uses only what mlir-c has. With -DUSE_LLVM_HEADERS it is compiled against LLVM's headers. */

#ifdef USE_LLVM_HEADERS
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/Diagnostics.h>
#include <mlir-c/Dialect/Arith.h>
#include <mlir-c/Dialect/Func.h>
#include <mlir-c/Dialect/SCF.h>
#include <mlir-c/IR.h>
#include <mlir-c/Pass.h>
#include <mlir-c/Transforms.h>
#else
#include <tilir.h>
#endif

#include "support.h"

static MlirContext ctx;
static MlirLocation here;

static MlirNamedAttribute named(const char *name, MlirAttribute value) {
  return mlirNamedAttributeGet(mlirIdentifierGet(ctx, text(name)), value);
}

static MlirOperation append(MlirBlock block, MlirOperationState *state) {
  MlirOperation op = mlirOperationCreate(state);
  CHECK(!mlirOperationIsNull(op));
  mlirBlockAppendOwnedOperation(block, op);
  return op;
}

static MlirValue constant(MlirBlock block, MlirType type, int64_t number) {
  MlirOperationState state = mlirOperationStateGet(text("arith.constant"), here);
  MlirNamedAttribute value = named("value", mlirIntegerAttrGet(type, number));
  mlirOperationStateAddAttributes(&state, 1, &value);
  mlirOperationStateAddResults(&state, 1, &type);
  return mlirOperationGetResult(append(block, &state), 0);
}

static MlirValue binary(MlirBlock block, const char *name, MlirValue lhs, MlirValue rhs) {
  MlirOperationState state = mlirOperationStateGet(text(name), here);
  mlirOperationStateAddOperands(&state, 1, &lhs);
  mlirOperationStateAddOperands(&state, 1, &rhs);
  mlirOperationStateEnableResultTypeInference(&state);
  return mlirOperationGetResult(append(block, &state), 0);
}

static void terminate(MlirBlock block, const char *name, intptr_t count, MlirValue *values) {
  MlirOperationState state = mlirOperationStateGet(text(name), here);
  mlirOperationStateAddOperands(&state, count, values);
  append(block, &state);
}

/* A function that adds x * (2 + 3) to itself n times. */
static MlirModule build(void) {
  MlirType index = mlirIndexTypeGet(ctx), i32 = mlirIntegerTypeGet(ctx, 32);
  MlirType inputs[] = {index, i32};
  MlirLocation places[] = {here, here};
  MlirModule module = mlirModuleCreateEmpty(here);

  /* This region and block belong to no context until they meet one. */
  MlirRegion body = mlirRegionCreate();
  MlirBlock entry = mlirBlockCreate(0, NULL, NULL);
  mlirRegionAppendOwnedBlock(body, entry);
  CHECK(mlirBlockEqual(mlirRegionGetFirstBlock(body), entry));
  MlirValue n = mlirBlockAddArgument(entry, index, here), x = mlirBlockAddArgument(entry, i32, here);
  CHECK(mlirRegionEqual(mlirBlockGetParentRegion(entry), body));

  MlirValue zero = constant(entry, index, 0), one = constant(entry, index, 1);
  MlirBlock step = mlirBlockCreate(2, inputs, places);
  MlirValue two = constant(step, i32, 2), three = constant(step, i32, 3);
  MlirValue product = binary(step, "arith.muli", x, binary(step, "arith.addi", two, three));
  MlirValue sum = binary(step, "arith.addi", mlirBlockGetArgument(step, 1), product);
  terminate(step, "scf.yield", 1, &sum);

  MlirRegion loopBody = mlirRegionCreate();
  mlirRegionAppendOwnedBlock(loopBody, step);
  MlirOperationState loop = mlirOperationStateGet(text("scf.for"), here);
  mlirOperationStateAddOperands(&loop, 4, (MlirValue[]){zero, n, one, x});
  mlirOperationStateAddResults(&loop, 1, &i32);
  mlirOperationStateAddOwnedRegions(&loop, 1, &loopBody);
  MlirValue total = mlirOperationGetResult(append(entry, &loop), 0);
  terminate(entry, "func.return", 1, &total);

  MlirOperationState function = mlirOperationStateGet(text("func.func"), here);
  MlirNamedAttribute attributes[] = {
      named("sym_name", mlirStringAttrGet(ctx, text("accumulate"))),
      named("function_type", mlirTypeAttrGet(mlirFunctionTypeGet(ctx, 2, inputs, 1, &i32)))};
  mlirOperationStateAddAttributes(&function, 2, attributes);
  mlirOperationStateAddOwnedRegions(&function, 1, &body);
  MlirOperation made = append(mlirModuleGetBody(module), &function);
  CHECK(mlirOperationEqual(mlirBlockGetParentOperation(entry), made));
  return module;
}

static MlirWalkResult name_op(MlirOperation op, void *skipped) {
  MlirStringRef name = mlirIdentifierStr(mlirOperationGetName(op));
  printf(" %.*s", (int)name.length, name.data);
  return mlirStringRefEqual(name, text(skipped)) ? MlirWalkResultSkip : MlirWalkResultAdvance;
}

static void transform(MlirOperation top) {
  MlirPassManager manager = mlirPassManagerCreateOnOperation(ctx, text("builtin.module"));
  MlirOpPassManager functions = mlirPassManagerGetNestedUnder(manager, text("func.func"));
  mlirOpPassManagerAddOwnedPass(functions, mlirCreateTransformsCanonicalizer());
  CHECK(SUCCEEDS(mlirOpPassManagerAddPipeline(functions, text("loop-invariant-code-motion,cse"), show, NULL)));
  CHECK(!SUCCEEDS(mlirOpPassManagerAddPipeline(functions, text("no-such-pass"), ignore, NULL)));
  CHECK(SUCCEEDS(mlirPassManagerRunOnOp(manager, top)));
  MlirOpPassManager whole = mlirPassManagerGetAsOpPassManager(manager);
  CHECK(SUCCEEDS(mlirParsePassPipeline(whole, text("builtin.module(symbol-dce,func.func(sccp))"), show, NULL)));
  LINE(mlirPrintPassPipeline, whole);
  mlirPassManagerDestroy(manager);
}

static void edit(MlirOperation top) {
  MlirSymbolTable symbols = mlirSymbolTableCreate(top);
  MlirOperation function = mlirSymbolTableLookup(symbols, text("accumulate"));
  MlirOperation copy = mlirOperationClone(function);
  LINE(mlirAttributePrint, mlirSymbolTableInsert(symbols, copy));
  mlirOperationSetAttributeByName(copy, text("demo.note"), mlirUnitAttrGet(ctx));
  CHECK(mlirOperationGetNumDiscardableAttributes(copy) == 1 && mlirOperationGetNumAttributes(copy) == 3);
  CHECK(mlirOperationIsBeforeInBlock(function, copy));

  MlirBlock entry = mlirRegionGetFirstBlock(mlirOperationGetRegion(copy, 0));
  MlirValue x = mlirBlockGetArgument(entry, 1);
  LINE(mlirValuePrint, x);
  for (MlirOpOperand use = mlirValueGetFirstUse(x); !mlirOpOperandIsNull(use); use = mlirOpOperandGetNextUse(use)) {
    name_op(mlirOpOperandGetOwner(use), "");
    printf(" uses it as operand %u\n", mlirOpOperandGetOperandNumber(use));
  }
  MlirOperation ret = mlirBlockGetTerminator(entry);
  MlirOperation loop = mlirOpResultGetOwner(mlirOperationGetOperand(ret, 0));
  mlirValueReplaceAllUsesOfWith(mlirOperationGetResult(loop, 0), x);
  mlirOperationDestroy(loop);

  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsPrintGenericOpForm(flags);
  mlirOpPrintingFlagsUseLocalScope(flags);
  mlirOpPrintingFlagsEnableDebugInfo(flags, true, false);
  mlirOperationPrintWithFlags(ret, flags, show, NULL);
  puts("");
  mlirOpPrintingFlagsDestroy(flags);
  LINE(mlirOperationPrint, copy);
  mlirSymbolTableErase(symbols, copy);
  mlirSymbolTableDestroy(symbols);
}

static void types(void) {
  MlirType tf32 = mlirTF32TypeGet(ctx), f32 = mlirF32TypeGet(ctx);
  CHECK(mlirTypeIsATF32(tf32) && !mlirTypeIsATF32(f32) && mlirTypeIsAFloat(tf32));
  CHECK(mlirTypeIDEqual(mlirTypeGetTypeID(tf32), mlirFloatTF32TypeGetTypeID()));
  CHECK(mlirTypeIDEqual(mlirTypeGetTypeID(f32), mlirFloat32TypeGetTypeID()));
  int64_t shape[] = {2, mlirShapedTypeGetDynamicSize(), 4}, strides[3], offset;
  MlirType memref = mlirMemRefTypeContiguousGet(f32, 3, shape, mlirAttributeGetNull());
  CHECK(SUCCEEDS(mlirMemRefTypeGetStridesAndOffset(memref, strides, &offset)));
  CHECK(strides[0] == shape[1] && strides[1] == 4 && strides[2] == 1 && offset == 0);
  MlirType all[] = {
      tf32, mlirBF16TypeGet(ctx), mlirFloat8E4M3FNTypeGet(ctx), mlirIntegerTypeUnsignedGet(ctx, 7),
      mlirComplexTypeGet(f32), mlirVectorTypeGetScalable(1, shape, (bool[]){true}, f32), memref,
      mlirRankedTensorTypeGet(3, shape, tf32, mlirAttributeGetNull()), mlirUnrankedTensorTypeGet(f32),
      mlirNoneTypeGet(ctx)};
  LINE(mlirTypePrint, mlirTupleTypeGet(ctx, sizeof all / sizeof *all, all));
  MlirType strided = mlirTypeParseGet(ctx, text("memref<2x3xf32, strided<[?, 2], offset: ?>>"));
  LINE(mlirAffineMapPrint, mlirMemRefTypeGetAffineMap(strided));
}

/* A resource whose name is freed with its data. */
typedef struct {
  char name[8];
  float values[2];
} Lent;

static void takeBack(void *lent, const void *data, size_t size, size_t alignment) {
  (void)data, (void)size, (void)alignment;
  ((volatile Lent *)lent)->name[0] = 'X';
  free(lent);
}

static void attributes(void) {
  MlirType bytes = mlirTypeParseGet(ctx, text("tensor<2x2xi8>")), floats = mlirTypeParseGet(ctx, text("tensor<2xf32>"));
  MlirAttribute dense = mlirDenseElementsAttrInt8Get(bytes, 4, (int8_t[]){1, -2, 3, -4});
  CHECK(mlirDenseElementsAttrGetInt8Value(dense, 3) == -4 && !mlirDenseElementsAttrIsSplat(dense));
  CHECK(mlirIntegerAttrGetValueInt(mlirElementsAttrGetValue(dense, 2, (uint64_t[]){0, 1})) == -2);
  CHECK(((const int8_t *)mlirDenseElementsAttrGetRawData(dense))[2] == 3);
  MlirAttribute inner = mlirFlatSymbolRefAttrGet(ctx, text("inner"));
  MlirNamedAttribute entry = named("key", mlirBoolAttrGet(ctx, 1));
  static const float weights[] = {0.5f, 1.5f};
  MlirAttribute resource = mlirUnmanagedDenseFloatResourceElementsAttrGet(floats, text("weights"), 2, weights);
  CHECK(mlirDenseFloatResourceElementsAttrGetValue(resource, 1) == 1.5f);
  Lent *lent = malloc(sizeof *lent);
  *lent = (Lent){"lent", {2.5f, 3.5f}};
  LINE(mlirAttributePrint, mlirUnmanagedDenseResourceElementsAttrGet(floats, text(lent->name), lent->values,
                                                                     sizeof lent->values, 4, false, takeBack, lent));
  MlirAttribute all[] = {
      dense, resource, mlirDenseElementsAttrFloatSplatGet(floats, 0.25f),
      mlirFloatAttrDoubleGet(ctx, mlirTF32TypeGet(ctx), 1.5), mlirSymbolRefAttrGet(ctx, text("outer"), 1, &inner),
      mlirDictionaryAttrGet(ctx, 1, &entry), mlirDenseI32ArrayGet(ctx, 2, (int32_t[]){7, -7}),
      mlirDenseF64ArrayGet(ctx, 1, (double[]){2.5}), mlirStridedLayoutAttrGet(ctx, 3, 1, (int64_t[]){2})};
  LINE(mlirAttributePrint, mlirArrayAttrGet(ctx, sizeof all / sizeof *all, all));
  MlirLocation parts[] = {mlirLocationNameGet(ctx, text("layer"), here), mlirLocationCallSiteGet(here, here)};
  LINE(mlirLocationPrint, mlirLocationFusedGet(ctx, 2, parts, mlirAttributeGetNull()));
}

static MlirLogicalResult on_diagnostic(MlirDiagnostic diagnostic, void *count) {
  ++*(int *)count;
  intptr_t notes = mlirDiagnosticGetNumNotes(diagnostic);
  CHECK(!notes || mlirDiagnosticGetSeverity(mlirDiagnosticGetNote(diagnostic, notes - 1)) == MlirDiagnosticNote);
  printf("severity %d %s notes at ", mlirDiagnosticGetSeverity(diagnostic), notes ? "with" : "without");
  LINE(mlirLocationPrint, mlirDiagnosticGetLocation(diagnostic));
  return mlirLogicalResultSuccess();
}

static void on_detach(void *count) { *(int *)count += 100; }

static void diagnostics(void) {
  int count = 0;
  MlirDiagnosticHandlerID id = mlirContextAttachDiagnosticHandler(ctx, on_diagnostic, &count, on_detach);
  mlirEmitError(here, "an error of the caller's own");
  const char *twice = "func.func private @f()\nfunc.func private @f()";
  CHECK(mlirOperationIsNull(mlirOperationCreateParse(ctx, text("module {\n  %0 = arith.addi %x, %x : i32\n}"), text("in.mlir"))));
  char wrapped[100];
  snprintf(wrapped, sizeof wrapped, "module {\n%s\n}", twice);
  CHECK(mlirOperationIsNull(mlirOperationCreateParse(ctx, text(wrapped), text("twice.mlir"))));
  mlirContextDetachDiagnosticHandler(ctx, id);
  CHECK(count == 103);
}

int main(void) {
  ctx = mlirContextCreateWithThreading(false);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__func__(), ctx);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__arith__(), ctx);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__scf__(), ctx);
  mlirRegisterTransformsPasses();
  here = mlirLocationFileLineColGet(ctx, text("tour.c"), 1, 2);

  MlirModule module = build();
  MlirOperation top = mlirModuleGetOperation(module);
  CHECK(mlirOperationVerify(top));
  mlirOperationPrint(top, show, NULL);
  mlirOperationWalk(top, name_op, "scf.for", MlirWalkPreOrder);
  puts("");
  transform(top);
  mlirOperationPrint(top, show, NULL);
  edit(top);
  types();
  attributes();
  diagnostics();

  mlirModuleDestroy(module);
  mlirContextDestroy(ctx);
  return 0;
}
