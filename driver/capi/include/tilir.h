/* Tilir's C API: every function that the library has.
 *
 * Names, signatures and meanings are those of MLIR's mlir-c, unless a comment says otherwise.
 * A call with a null, stale or foreign handle, or with an index out of range, emits an error
 * diagnostic and returns null, zero or failure.
 *
 * Made from the definitions by `UPDATE_HEADER=1 cargo test -p tilir-capi`. Edit those instead. */

#ifndef TILIR_H
#define TILIR_H

#include "tilir-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Support, contexts and dialects ---- */

MlirStringRef mlirStringRefCreateFromCString(const char *text);
bool mlirStringRefEqual(MlirStringRef string, MlirStringRef other);
bool mlirTypeIDEqual(MlirTypeID a, MlirTypeID b);
size_t mlirTypeIDHashValue(MlirTypeID id);
/* Every context has all of Tilir's dialects, so registering and loading them does nothing. */
MlirContext mlirContextCreate(void);
MlirContext mlirContextCreateWithThreading(bool threads);
MlirContext mlirContextCreateWithRegistry(MlirDialectRegistry registry, bool threads);
/* Frees all that was made in the context, whoever owns it. */
void mlirContextDestroy(MlirContext context);
bool mlirContextEqual(MlirContext a, MlirContext b);
void mlirContextSetAllowUnregisteredDialects(MlirContext context, bool allow);
bool mlirContextGetAllowUnregisteredDialects(MlirContext context);
void mlirContextEnableMultithreading(MlirContext context, bool enable);
intptr_t mlirContextGetNumRegisteredDialects(MlirContext context);
intptr_t mlirContextGetNumLoadedDialects(MlirContext context);
MlirDialect mlirContextGetOrLoadDialect(MlirContext context, MlirStringRef name);
bool mlirContextIsRegisteredOperation(MlirContext context, MlirStringRef name);
void mlirContextAppendDialectRegistry(MlirContext context, MlirDialectRegistry registry);
void mlirContextLoadAllAvailableDialects(MlirContext context);
MlirContext mlirDialectGetContext(MlirDialect dialect);
bool mlirDialectEqual(MlirDialect a, MlirDialect b);
MlirStringRef mlirDialectGetNamespace(MlirDialect dialect);
MlirStringRef mlirDialectHandleGetNamespace(MlirDialectHandle handle);
void mlirDialectHandleInsertDialect(MlirDialectHandle handle, MlirDialectRegistry registry);
void mlirDialectHandleRegisterDialect(MlirDialectHandle handle, MlirContext context);
MlirDialect mlirDialectHandleLoadDialect(MlirDialectHandle handle, MlirContext context);
MlirDialectRegistry mlirDialectRegistryCreate(void);
void mlirDialectRegistryDestroy(MlirDialectRegistry registry);
void mlirRegisterAllDialects(MlirDialectRegistry registry);

/* ---- The handles of dialects ---- */

MlirDialectHandle mlirGetDialectHandle__arith__(void);
MlirDialectHandle mlirGetDialectHandle__cf__(void);
MlirDialectHandle mlirGetDialectHandle__func__(void);
MlirDialectHandle mlirGetDialectHandle__memref__(void);
MlirDialectHandle mlirGetDialectHandle__pto__(void);
MlirDialectHandle mlirGetDialectHandle__quant__(void);
MlirDialectHandle mlirGetDialectHandle__scf__(void);
MlirDialectHandle mlirGetDialectHandle__tensor__(void);
MlirDialectHandle mlirGetDialectHandle__tosa__(void);
MlirDialectHandle mlirGetDialectHandle__ub__(void);

/* ---- Locations ---- */

MlirAttribute mlirLocationGetAttribute(MlirLocation location);
MlirLocation mlirLocationFromAttribute(MlirAttribute attribute);
MlirContext mlirLocationGetContext(MlirLocation location);
bool mlirLocationEqual(MlirLocation a, MlirLocation b);
void mlirLocationPrint(MlirLocation location, MlirStringCallback callback, void *data);
MlirLocation mlirLocationUnknownGet(MlirContext context);
MlirLocation mlirLocationFileLineColGet(MlirContext context, MlirStringRef file, uint32_t line, uint32_t column);
MlirLocation mlirLocationFileLineColRangeGet(MlirContext context, MlirStringRef file, uint32_t line, uint32_t column, uint32_t endLine, uint32_t endColumn);
MlirIdentifier mlirLocationFileLineColRangeGetFilename(MlirLocation location);
int32_t mlirLocationFileLineColRangeGetStartLine(MlirLocation location);
int32_t mlirLocationFileLineColRangeGetStartColumn(MlirLocation location);
int32_t mlirLocationFileLineColRangeGetEndLine(MlirLocation location);
int32_t mlirLocationFileLineColRangeGetEndColumn(MlirLocation location);
MlirLocation mlirLocationCallSiteGet(MlirLocation callee, MlirLocation caller);
MlirLocation mlirLocationCallSiteGetCallee(MlirLocation location);
MlirLocation mlirLocationCallSiteGetCaller(MlirLocation location);
MlirLocation mlirLocationFusedGet(MlirContext context, intptr_t count, const MlirLocation *locations, MlirAttribute metadata);
uint32_t mlirLocationFusedGetNumLocations(MlirLocation location);
void mlirLocationFusedGetLocations(MlirLocation location, MlirLocation *locations);
MlirAttribute mlirLocationFusedGetMetadata(MlirLocation location);
MlirLocation mlirLocationNameGet(MlirContext context, MlirStringRef name, MlirLocation child);
MlirIdentifier mlirLocationNameGetName(MlirLocation location);
MlirLocation mlirLocationNameGetChildLoc(MlirLocation location);

/* ---- Diagnostics ---- */

/* A handler also gets the error that any misuse of this API causes. */
MlirDiagnosticHandlerID mlirContextAttachDiagnosticHandler(MlirContext context, MlirDiagnosticHandler handler, void *data, MlirUserDataDeleter deleter);
void mlirContextDetachDiagnosticHandler(MlirContext context, MlirDiagnosticHandlerID id);
void mlirEmitError(MlirLocation location, const char *message);
void mlirDiagnosticPrint(MlirDiagnostic diagnostic, MlirStringCallback callback, void *data);
MlirLocation mlirDiagnosticGetLocation(MlirDiagnostic diagnostic);
MlirDiagnosticSeverity mlirDiagnosticGetSeverity(MlirDiagnostic diagnostic);
intptr_t mlirDiagnosticGetNumNotes(MlirDiagnostic diagnostic);
MlirDiagnostic mlirDiagnosticGetNote(MlirDiagnostic diagnostic, intptr_t index);

/* ---- Modules ---- */

MlirModule mlirModuleCreateEmpty(MlirLocation location);
/* Reads and verifies anything that tilir-opt reads. */
MlirModule mlirModuleCreateParse(MlirContext context, MlirStringRef text);
MlirModule mlirModuleCreateParseFromFile(MlirContext context, MlirStringRef path);
void mlirModuleDestroy(MlirModule module);
MlirContext mlirModuleGetContext(MlirModule module);
MlirBlock mlirModuleGetBody(MlirModule module);
MlirOperation mlirModuleGetOperation(MlirModule module);
MlirModule mlirModuleFromOperation(MlirOperation op);
bool mlirModuleEqual(MlirModule a, MlirModule b);
size_t mlirModuleHashValue(MlirModule module);

/* ---- Operations ---- */

MlirOperationState mlirOperationStateGet(MlirStringRef name, MlirLocation location);
void mlirOperationStateAddResults(MlirOperationState *state, intptr_t count, const MlirType *results);
void mlirOperationStateAddOperands(MlirOperationState *state, intptr_t count, const MlirValue *operands);
void mlirOperationStateAddOwnedRegions(MlirOperationState *state, intptr_t count, const MlirRegion *regions);
void mlirOperationStateAddSuccessors(MlirOperationState *state, intptr_t count, const MlirBlock *successors);
void mlirOperationStateAddAttributes(MlirOperationState *state, intptr_t count, const MlirNamedAttribute *attributes);
void mlirOperationStateEnableResultTypeInference(MlirOperationState *state);
/* Null if the op is unknown and the context allows no such ops, or if inference fails. */
MlirOperation mlirOperationCreate(MlirOperationState *state);
MlirOperation mlirOperationCreateParse(MlirContext context, MlirStringRef text, MlirStringRef name);
MlirOperation mlirOperationClone(MlirOperation op);
void mlirOperationDestroy(MlirOperation op);
void mlirOperationRemoveFromParent(MlirOperation op);
bool mlirOperationEqual(MlirOperation a, MlirOperation b);
size_t mlirOperationHashValue(MlirOperation op);
bool mlirOperationVerify(MlirOperation op);
MlirContext mlirOperationGetContext(MlirOperation op);
MlirLocation mlirOperationGetLocation(MlirOperation op);
void mlirOperationSetLocation(MlirOperation op, MlirLocation location);
MlirTypeID mlirOperationGetTypeID(MlirOperation op);
MlirIdentifier mlirOperationGetName(MlirOperation op);
MlirBlock mlirOperationGetBlock(MlirOperation op);
MlirOperation mlirOperationGetParentOperation(MlirOperation op);
MlirOperation mlirOperationGetNextInBlock(MlirOperation op);
intptr_t mlirOperationGetNumRegions(MlirOperation op);
MlirRegion mlirOperationGetRegion(MlirOperation op, intptr_t index);
MlirRegion mlirOperationGetFirstRegion(MlirOperation op);
intptr_t mlirOperationGetNumResults(MlirOperation op);
MlirValue mlirOperationGetResult(MlirOperation op, intptr_t index);
intptr_t mlirOperationGetNumOperands(MlirOperation op);
MlirValue mlirOperationGetOperand(MlirOperation op, intptr_t index);
void mlirOperationSetOperand(MlirOperation op, intptr_t index, MlirValue value);
void mlirOperationSetOperands(MlirOperation op, intptr_t count, const MlirValue *operands);
void mlirOperationReplaceUsesOfWith(MlirOperation op, MlirValue of, MlirValue with);
intptr_t mlirOperationGetNumSuccessors(MlirOperation op);
MlirBlock mlirOperationGetSuccessor(MlirOperation op, intptr_t index);
void mlirOperationSetSuccessor(MlirOperation op, intptr_t index, MlirBlock block);
void mlirOperationMoveAfter(MlirOperation op, MlirOperation other);
void mlirOperationMoveBefore(MlirOperation op, MlirOperation other);
bool mlirOperationIsBeforeInBlock(MlirOperation op, MlirOperation other);
/* The callback may change or destroy any op. */
void mlirOperationWalk(MlirOperation op, MlirOperationWalkCallback callback, void *data, MlirWalkOrder order);
intptr_t mlirOperationGetNumAttributes(MlirOperation op);
MlirNamedAttribute mlirOperationGetAttribute(MlirOperation op, intptr_t index);
MlirAttribute mlirOperationGetAttributeByName(MlirOperation op, MlirStringRef name);
void mlirOperationSetAttributeByName(MlirOperation op, MlirStringRef name, MlirAttribute value);
bool mlirOperationRemoveAttributeByName(MlirOperation op, MlirStringRef name);
bool mlirOperationHasInherentAttributeByName(MlirOperation op, MlirStringRef name);
MlirAttribute mlirOperationGetInherentAttributeByName(MlirOperation op, MlirStringRef name);
void mlirOperationSetInherentAttributeByName(MlirOperation op, MlirStringRef name, MlirAttribute value);
intptr_t mlirOperationGetNumDiscardableAttributes(MlirOperation op);
MlirNamedAttribute mlirOperationGetDiscardableAttribute(MlirOperation op, intptr_t index);
MlirAttribute mlirOperationGetDiscardableAttributeByName(MlirOperation op, MlirStringRef name);
void mlirOperationSetDiscardableAttributeByName(MlirOperation op, MlirStringRef name, MlirAttribute value);
bool mlirOperationRemoveDiscardableAttributeByName(MlirOperation op, MlirStringRef name);

/* ---- Text and bytecode ---- */

MlirOpPrintingFlags mlirOpPrintingFlagsCreate(void);
void mlirOpPrintingFlagsDestroy(MlirOpPrintingFlags flags);
void mlirOpPrintingFlagsElideLargeElementsAttrs(MlirOpPrintingFlags flags, intptr_t limit);
void mlirOpPrintingFlagsElideLargeResourceString(MlirOpPrintingFlags flags, intptr_t limit);
/* Locations are always printed in the form that can be read again. */
void mlirOpPrintingFlagsEnableDebugInfo(MlirOpPrintingFlags flags, bool enable, bool pretty);
void mlirOpPrintingFlagsPrintGenericOpForm(MlirOpPrintingFlags flags);
void mlirOpPrintingFlagsUseLocalScope(MlirOpPrintingFlags flags);
void mlirOpPrintingFlagsSkipRegions(MlirOpPrintingFlags flags);
/* Does nothing: an op that is not valid is always printed in generic form. */
void mlirOpPrintingFlagsAssumeVerified(MlirOpPrintingFlags flags);
/* Tilir's own: chooses the generation of the text, "llvm22", "llvm23" or "llvm24". */
MlirLogicalResult tilirOpPrintingFlagsSetSyntax(MlirOpPrintingFlags flags, MlirStringRef name);
MlirAsmState mlirAsmStateCreateForOperation(MlirOperation op, MlirOpPrintingFlags flags);
MlirAsmState mlirAsmStateCreateForValue(MlirValue value, MlirOpPrintingFlags flags);
void mlirAsmStateDestroy(MlirAsmState state);
void mlirOperationPrint(MlirOperation op, MlirStringCallback callback, void *data);
void mlirOperationPrintWithFlags(MlirOperation op, MlirOpPrintingFlags flags, MlirStringCallback callback, void *data);
void mlirOperationPrintWithState(MlirOperation op, MlirAsmState state, MlirStringCallback callback, void *data);
MlirBytecodeWriterConfig mlirBytecodeWriterConfigCreate(void);
void mlirBytecodeWriterConfigDestroy(MlirBytecodeWriterConfig config);
void mlirBytecodeWriterConfigDesiredEmitVersion(MlirBytecodeWriterConfig config, int64_t version);
void mlirOperationWriteBytecode(MlirOperation op, MlirStringCallback callback, void *data);
MlirLogicalResult mlirOperationWriteBytecodeWithConfig(MlirOperation op, MlirBytecodeWriterConfig config, MlirStringCallback callback, void *data);
void mlirOperationDump(MlirOperation op);

/* ---- Symbol tables ---- */

MlirStringRef mlirSymbolTableGetSymbolAttributeName(void);
MlirStringRef mlirSymbolTableGetVisibilityAttributeName(void);
MlirSymbolTable mlirSymbolTableCreate(MlirOperation op);
void mlirSymbolTableDestroy(MlirSymbolTable table);
MlirOperation mlirSymbolTableLookup(MlirSymbolTable table, MlirStringRef name);
MlirAttribute mlirSymbolTableInsert(MlirSymbolTable table, MlirOperation op);
void mlirSymbolTableErase(MlirSymbolTable table, MlirOperation op);
MlirLogicalResult mlirSymbolTableReplaceAllSymbolUses(MlirStringRef oldName, MlirStringRef newName, MlirOperation from);
void mlirSymbolTableWalkSymbolTables(MlirOperation from, bool usesAreVisible, MlirSymbolTableCallback callback, void *data);

/* ---- Regions and blocks ---- */

MlirRegion mlirRegionCreate(void);
void mlirRegionDestroy(MlirRegion region);
bool mlirRegionEqual(MlirRegion a, MlirRegion b);
MlirBlock mlirRegionGetFirstBlock(MlirRegion region);
MlirRegion mlirRegionGetNextInOperation(MlirRegion region);
void mlirRegionAppendOwnedBlock(MlirRegion region, MlirBlock block);
void mlirRegionInsertOwnedBlock(MlirRegion region, intptr_t index, MlirBlock block);
void mlirRegionInsertOwnedBlockAfter(MlirRegion region, MlirBlock reference, MlirBlock block);
void mlirRegionInsertOwnedBlockBefore(MlirRegion region, MlirBlock reference, MlirBlock block);
void mlirRegionTakeBody(MlirRegion target, MlirRegion source);
MlirBlock mlirBlockCreate(intptr_t count, const MlirType *types, const MlirLocation *locations);
void mlirBlockDestroy(MlirBlock block);
void mlirBlockDetach(MlirBlock block);
bool mlirBlockEqual(MlirBlock a, MlirBlock b);
MlirOperation mlirBlockGetParentOperation(MlirBlock block);
MlirRegion mlirBlockGetParentRegion(MlirBlock block);
MlirBlock mlirBlockGetNextInRegion(MlirBlock block);
MlirOperation mlirBlockGetFirstOperation(MlirBlock block);
MlirOperation mlirBlockGetTerminator(MlirBlock block);
void mlirBlockAppendOwnedOperation(MlirBlock block, MlirOperation op);
void mlirBlockInsertOwnedOperation(MlirBlock block, intptr_t index, MlirOperation op);
void mlirBlockInsertOwnedOperationAfter(MlirBlock block, MlirOperation reference, MlirOperation op);
void mlirBlockInsertOwnedOperationBefore(MlirBlock block, MlirOperation reference, MlirOperation op);
intptr_t mlirBlockGetNumArguments(MlirBlock block);
MlirValue mlirBlockGetArgument(MlirBlock block, intptr_t index);
MlirValue mlirBlockAddArgument(MlirBlock block, MlirType ty, MlirLocation location);
void mlirBlockEraseArgument(MlirBlock block, uint32_t index);
intptr_t mlirBlockGetNumSuccessors(MlirBlock block);
MlirBlock mlirBlockGetSuccessor(MlirBlock block, intptr_t index);
intptr_t mlirBlockGetNumPredecessors(MlirBlock block);
MlirBlock mlirBlockGetPredecessor(MlirBlock block, intptr_t index);
void mlirBlockPrint(MlirBlock block, MlirStringCallback callback, void *data);

/* ---- Values and their uses ---- */

bool mlirValueEqual(MlirValue a, MlirValue b);
MlirContext mlirValueGetContext(MlirValue value);
MlirLocation mlirValueGetLocation(MlirValue value);
MlirType mlirValueGetType(MlirValue value);
void mlirValueSetType(MlirValue value, MlirType ty);
bool mlirValueIsABlockArgument(MlirValue value);
bool mlirValueIsAOpResult(MlirValue value);
MlirBlock mlirBlockArgumentGetOwner(MlirValue value);
intptr_t mlirBlockArgumentGetArgNumber(MlirValue value);
void mlirBlockArgumentSetType(MlirValue value, MlirType ty);
void mlirBlockArgumentSetLocation(MlirValue value, MlirLocation location);
MlirOperation mlirOpResultGetOwner(MlirValue value);
intptr_t mlirOpResultGetResultNumber(MlirValue value);
void mlirValueDump(MlirValue value);
void mlirValuePrint(MlirValue value, MlirStringCallback callback, void *data);
void mlirValuePrintAsOperand(MlirValue value, MlirAsmState state, MlirStringCallback callback, void *data);
void mlirValueReplaceAllUsesOfWith(MlirValue of, MlirValue with);
void mlirValueReplaceAllUsesExcept(MlirValue of, MlirValue with, intptr_t count, MlirOperation *exceptions);
MlirOpOperand mlirValueGetFirstUse(MlirValue value);
bool mlirOpOperandIsNull(MlirOpOperand operand);
MlirValue mlirOpOperandGetValue(MlirOpOperand operand);
MlirOperation mlirOpOperandGetOwner(MlirOpOperand operand);
uint32_t mlirOpOperandGetOperandNumber(MlirOpOperand operand);
MlirOpOperand mlirOpOperandGetNextUse(MlirOpOperand operand);

/* ---- Types ---- */

MlirType mlirTypeParseGet(MlirContext context, MlirStringRef text);
MlirContext mlirTypeGetContext(MlirType ty);
MlirTypeID mlirTypeGetTypeID(MlirType ty);
MlirDialect mlirTypeGetDialect(MlirType ty);
bool mlirTypeEqual(MlirType a, MlirType b);
void mlirTypePrint(MlirType ty, MlirStringCallback callback, void *data);
void mlirTypeDump(MlirType ty);
MlirType mlirIntegerTypeGet(MlirContext context, uint32_t width);
MlirType mlirIntegerTypeSignedGet(MlirContext context, uint32_t width);
MlirType mlirIntegerTypeUnsignedGet(MlirContext context, uint32_t width);
uint32_t mlirIntegerTypeGetWidth(MlirType ty);
bool mlirIntegerTypeIsSignless(MlirType ty);
bool mlirIntegerTypeIsSigned(MlirType ty);
bool mlirIntegerTypeIsUnsigned(MlirType ty);
MlirType mlirIndexTypeGet(MlirContext context);
MlirType mlirNoneTypeGet(MlirContext context);
bool mlirTypeIsAFloat(MlirType ty);
uint32_t mlirFloatTypeGetWidth(MlirType ty);
MlirType mlirComplexTypeGet(MlirType element);
MlirType mlirComplexTypeGetElementType(MlirType ty);
bool mlirTypeIsAShaped(MlirType ty);
MlirType mlirShapedTypeGetElementType(MlirType ty);
bool mlirShapedTypeHasRank(MlirType ty);
int64_t mlirShapedTypeGetRank(MlirType ty);
bool mlirShapedTypeHasStaticShape(MlirType ty);
int64_t mlirShapedTypeGetDimSize(MlirType ty, intptr_t dim);
bool mlirShapedTypeIsDynamicDim(MlirType ty, intptr_t dim);
bool mlirShapedTypeIsStaticDim(MlirType ty, intptr_t dim);
int64_t mlirShapedTypeGetDynamicSize(void);
bool mlirShapedTypeIsDynamicSize(int64_t size);
bool mlirShapedTypeIsStaticSize(int64_t size);
int64_t mlirShapedTypeGetDynamicStrideOrOffset(void);
bool mlirShapedTypeIsDynamicStrideOrOffset(int64_t value);
bool mlirShapedTypeIsStaticStrideOrOffset(int64_t value);
/* Every constructor checks its arguments; a "Checked" one adds a location to the error. */
MlirType mlirVectorTypeGet(intptr_t rank, const int64_t *shape, MlirType element);
MlirType mlirVectorTypeGetChecked(MlirLocation at, intptr_t rank, const int64_t *shape, MlirType element);
MlirType mlirVectorTypeGetScalable(intptr_t rank, const int64_t *shape, const bool *scalable, MlirType element);
MlirType mlirVectorTypeGetScalableChecked(MlirLocation at, intptr_t rank, const int64_t *shape, const bool *scalable, MlirType element);
bool mlirVectorTypeIsScalable(MlirType ty);
bool mlirVectorTypeIsDimScalable(MlirType ty, intptr_t dim);
bool mlirTypeIsATensor(MlirType ty);
MlirType mlirRankedTensorTypeGet(intptr_t rank, const int64_t *shape, MlirType element, MlirAttribute encoding);
MlirType mlirRankedTensorTypeGetChecked(MlirLocation at, intptr_t rank, const int64_t *shape, MlirType element, MlirAttribute encoding);
MlirAttribute mlirRankedTensorTypeGetEncoding(MlirType ty);
MlirType mlirUnrankedTensorTypeGet(MlirType element);
MlirType mlirUnrankedTensorTypeGetChecked(MlirLocation at, MlirType element);
MlirType mlirMemRefTypeGet(MlirType element, intptr_t rank, const int64_t *shape, MlirAttribute layout, MlirAttribute space);
MlirType mlirMemRefTypeGetChecked(MlirLocation at, MlirType element, intptr_t rank, const int64_t *shape, MlirAttribute layout, MlirAttribute space);
MlirType mlirMemRefTypeContiguousGet(MlirType element, intptr_t rank, const int64_t *shape, MlirAttribute space);
MlirType mlirMemRefTypeContiguousGetChecked(MlirLocation at, MlirType element, intptr_t rank, const int64_t *shape, MlirAttribute space);
MlirType mlirUnrankedMemRefTypeGet(MlirType element, MlirAttribute space);
MlirType mlirUnrankedMemRefTypeGetChecked(MlirLocation at, MlirType element, MlirAttribute space);
MlirAttribute mlirMemRefTypeGetLayout(MlirType ty);
MlirAffineMap mlirMemRefTypeGetAffineMap(MlirType ty);
MlirAttribute mlirMemRefTypeGetMemorySpace(MlirType ty);
MlirAttribute mlirUnrankedMemrefGetMemorySpace(MlirType ty);
MlirLogicalResult mlirMemRefTypeGetStridesAndOffset(MlirType ty, int64_t *strides, int64_t *offset);
MlirType mlirTupleTypeGet(MlirContext context, intptr_t count, const MlirType *types);
intptr_t mlirTupleTypeGetNumTypes(MlirType ty);
MlirType mlirTupleTypeGetType(MlirType ty, intptr_t index);
MlirType mlirFunctionTypeGet(MlirContext context, intptr_t inputCount, const MlirType *inputs, intptr_t resultCount, const MlirType *results);
intptr_t mlirFunctionTypeGetNumInputs(MlirType ty);
intptr_t mlirFunctionTypeGetNumResults(MlirType ty);
MlirType mlirFunctionTypeGetInput(MlirType ty, intptr_t index);
MlirType mlirFunctionTypeGetResult(MlirType ty, intptr_t index);
MlirType mlirOpaqueTypeGet(MlirContext context, MlirStringRef dialect, MlirStringRef data);
MlirStringRef mlirOpaqueTypeGetDialectNamespace(MlirType ty);
MlirStringRef mlirOpaqueTypeGetData(MlirType ty);

/* ---- The classes of types ---- */

bool mlirTypeIsAInteger(MlirType ty);
MlirTypeID mlirIntegerTypeGetTypeID(void);
MlirStringRef mlirIntegerTypeGetName(void);
bool mlirTypeIsAIndex(MlirType ty);
MlirTypeID mlirIndexTypeGetTypeID(void);
MlirStringRef mlirIndexTypeGetName(void);
bool mlirTypeIsANone(MlirType ty);
MlirTypeID mlirNoneTypeGetTypeID(void);
MlirStringRef mlirNoneTypeGetName(void);
bool mlirTypeIsAComplex(MlirType ty);
MlirTypeID mlirComplexTypeGetTypeID(void);
MlirStringRef mlirComplexTypeGetName(void);
bool mlirTypeIsAVector(MlirType ty);
MlirTypeID mlirVectorTypeGetTypeID(void);
MlirStringRef mlirVectorTypeGetName(void);
bool mlirTypeIsARankedTensor(MlirType ty);
MlirTypeID mlirRankedTensorTypeGetTypeID(void);
MlirStringRef mlirRankedTensorTypeGetName(void);
bool mlirTypeIsAUnrankedTensor(MlirType ty);
MlirTypeID mlirUnrankedTensorTypeGetTypeID(void);
MlirStringRef mlirUnrankedTensorTypeGetName(void);
bool mlirTypeIsAMemRef(MlirType ty);
MlirTypeID mlirMemRefTypeGetTypeID(void);
MlirStringRef mlirMemRefTypeGetName(void);
bool mlirTypeIsAUnrankedMemRef(MlirType ty);
MlirTypeID mlirUnrankedMemRefTypeGetTypeID(void);
MlirStringRef mlirUnrankedMemRefTypeGetName(void);
bool mlirTypeIsATuple(MlirType ty);
MlirTypeID mlirTupleTypeGetTypeID(void);
MlirStringRef mlirTupleTypeGetName(void);
bool mlirTypeIsAFunction(MlirType ty);
MlirTypeID mlirFunctionTypeGetTypeID(void);
MlirStringRef mlirFunctionTypeGetName(void);
bool mlirTypeIsAOpaque(MlirType ty);
MlirTypeID mlirOpaqueTypeGetTypeID(void);
MlirStringRef mlirOpaqueTypeGetName(void);

/* ---- Float types ---- */

MlirType mlirF32TypeGet(MlirContext context);
bool mlirTypeIsAF32(MlirType ty);
MlirTypeID mlirFloat32TypeGetTypeID(void);
MlirStringRef mlirF32TypeGetName(void);
MlirType mlirF16TypeGet(MlirContext context);
bool mlirTypeIsAF16(MlirType ty);
MlirTypeID mlirFloat16TypeGetTypeID(void);
MlirStringRef mlirF16TypeGetName(void);
MlirType mlirBF16TypeGet(MlirContext context);
bool mlirTypeIsABF16(MlirType ty);
MlirTypeID mlirBFloat16TypeGetTypeID(void);
MlirStringRef mlirBF16TypeGetName(void);
MlirType mlirF64TypeGet(MlirContext context);
bool mlirTypeIsAF64(MlirType ty);
MlirTypeID mlirFloat64TypeGetTypeID(void);
MlirStringRef mlirF64TypeGetName(void);
MlirType mlirTF32TypeGet(MlirContext context);
bool mlirTypeIsATF32(MlirType ty);
MlirTypeID mlirFloatTF32TypeGetTypeID(void);
MlirStringRef mlirTF32TypeGetName(void);
MlirType mlirF80TypeGet(MlirContext context);
bool mlirTypeIsAF80(MlirType ty);
MlirTypeID mlirFloat80TypeGetTypeID(void);
MlirStringRef mlirF80TypeGetName(void);
MlirType mlirF128TypeGet(MlirContext context);
bool mlirTypeIsAF128(MlirType ty);
MlirTypeID mlirFloat128TypeGetTypeID(void);
MlirStringRef mlirF128TypeGetName(void);
MlirType mlirFloat8E5M2TypeGet(MlirContext context);
bool mlirTypeIsAFloat8E5M2(MlirType ty);
MlirTypeID mlirFloat8E5M2TypeGetTypeID(void);
MlirStringRef mlirFloat8E5M2TypeGetName(void);
MlirType mlirFloat8E4M3TypeGet(MlirContext context);
bool mlirTypeIsAFloat8E4M3(MlirType ty);
MlirTypeID mlirFloat8E4M3TypeGetTypeID(void);
MlirStringRef mlirFloat8E4M3TypeGetName(void);
MlirType mlirFloat8E4M3FNTypeGet(MlirContext context);
bool mlirTypeIsAFloat8E4M3FN(MlirType ty);
MlirTypeID mlirFloat8E4M3FNTypeGetTypeID(void);
MlirStringRef mlirFloat8E4M3FNTypeGetName(void);
MlirType mlirFloat8E5M2FNUZTypeGet(MlirContext context);
bool mlirTypeIsAFloat8E5M2FNUZ(MlirType ty);
MlirTypeID mlirFloat8E5M2FNUZTypeGetTypeID(void);
MlirStringRef mlirFloat8E5M2FNUZTypeGetName(void);
MlirType mlirFloat8E4M3FNUZTypeGet(MlirContext context);
bool mlirTypeIsAFloat8E4M3FNUZ(MlirType ty);
MlirTypeID mlirFloat8E4M3FNUZTypeGetTypeID(void);
MlirStringRef mlirFloat8E4M3FNUZTypeGetName(void);
MlirType mlirFloat8E4M3B11FNUZTypeGet(MlirContext context);
bool mlirTypeIsAFloat8E4M3B11FNUZ(MlirType ty);
MlirTypeID mlirFloat8E4M3B11FNUZTypeGetTypeID(void);
MlirStringRef mlirFloat8E4M3B11FNUZTypeGetName(void);
MlirType mlirFloat8E3M4TypeGet(MlirContext context);
bool mlirTypeIsAFloat8E3M4(MlirType ty);
MlirTypeID mlirFloat8E3M4TypeGetTypeID(void);
MlirStringRef mlirFloat8E3M4TypeGetName(void);
MlirType mlirFloat8E8M0FNUTypeGet(MlirContext context);
bool mlirTypeIsAFloat8E8M0FNU(MlirType ty);
MlirTypeID mlirFloat8E8M0FNUTypeGetTypeID(void);
MlirStringRef mlirFloat8E8M0FNUTypeGetName(void);
MlirType mlirFloat8E5M3FNUTypeGet(MlirContext context);
bool mlirTypeIsAFloat8E5M3FNU(MlirType ty);
MlirTypeID mlirFloat8E5M3FNUTypeGetTypeID(void);
MlirStringRef mlirFloat8E5M3FNUTypeGetName(void);
MlirType mlirFloat6E2M3FNTypeGet(MlirContext context);
bool mlirTypeIsAFloat6E2M3FN(MlirType ty);
MlirTypeID mlirFloat6E2M3FNTypeGetTypeID(void);
MlirStringRef mlirFloat6E2M3FNTypeGetName(void);
MlirType mlirFloat6E3M2FNTypeGet(MlirContext context);
bool mlirTypeIsAFloat6E3M2FN(MlirType ty);
MlirTypeID mlirFloat6E3M2FNTypeGetTypeID(void);
MlirStringRef mlirFloat6E3M2FNTypeGetName(void);
MlirType mlirFloat4E2M1FNTypeGet(MlirContext context);
bool mlirTypeIsAFloat4E2M1FN(MlirType ty);
MlirTypeID mlirFloat4E2M1FNTypeGetTypeID(void);
MlirStringRef mlirFloat4E2M1FNTypeGetName(void);

/* ---- Identifiers and attributes ---- */

MlirIdentifier mlirIdentifierGet(MlirContext context, MlirStringRef text);
MlirContext mlirIdentifierGetContext(MlirIdentifier identifier);
bool mlirIdentifierEqual(MlirIdentifier a, MlirIdentifier b);
MlirStringRef mlirIdentifierStr(MlirIdentifier identifier);
MlirNamedAttribute mlirNamedAttributeGet(MlirIdentifier name, MlirAttribute attribute);
MlirAttribute mlirAttributeGetNull(void);
MlirAttribute mlirAttributeParseGet(MlirContext context, MlirStringRef text);
MlirContext mlirAttributeGetContext(MlirAttribute attr);
MlirType mlirAttributeGetType(MlirAttribute attr);
MlirTypeID mlirAttributeGetTypeID(MlirAttribute attr);
MlirDialect mlirAttributeGetDialect(MlirAttribute attr);
bool mlirAttributeEqual(MlirAttribute a, MlirAttribute b);
void mlirAttributePrint(MlirAttribute attr, MlirStringCallback callback, void *data);
void mlirAttributeDump(MlirAttribute attr);
bool mlirAttributeIsALocation(MlirAttribute attr);
MlirAttribute mlirUnitAttrGet(MlirContext context);
bool mlirAttributeIsABool(MlirAttribute attr);
MlirAttribute mlirBoolAttrGet(MlirContext context, int32_t value);
bool mlirBoolAttrGetValue(MlirAttribute attr);
/* The value wraps to the width of the type. */
MlirAttribute mlirIntegerAttrGet(MlirType ty, int64_t value);
int64_t mlirIntegerAttrGetValueInt(MlirAttribute attr);
int64_t mlirIntegerAttrGetValueSInt(MlirAttribute attr);
uint64_t mlirIntegerAttrGetValueUInt(MlirAttribute attr);
MlirAttribute mlirFloatAttrDoubleGet(MlirContext context, MlirType ty, double value);
MlirAttribute mlirFloatAttrDoubleGetChecked(MlirLocation at, MlirType ty, double value);
double mlirFloatAttrGetValueDouble(MlirAttribute attr);
MlirAttribute mlirStringAttrGet(MlirContext context, MlirStringRef text);
MlirAttribute mlirStringAttrTypedGet(MlirType ty, MlirStringRef text);
MlirStringRef mlirStringAttrGetValue(MlirAttribute attr);
MlirAttribute mlirTypeAttrGet(MlirType ty);
MlirType mlirTypeAttrGetValue(MlirAttribute attr);
MlirAttribute mlirArrayAttrGet(MlirContext context, intptr_t count, const MlirAttribute *items);
intptr_t mlirArrayAttrGetNumElements(MlirAttribute attr);
MlirAttribute mlirArrayAttrGetElement(MlirAttribute attr, intptr_t index);
MlirAttribute mlirDictionaryAttrGet(MlirContext context, intptr_t count, const MlirNamedAttribute *entries);
intptr_t mlirDictionaryAttrGetNumElements(MlirAttribute attr);
MlirNamedAttribute mlirDictionaryAttrGetElement(MlirAttribute attr, intptr_t index);
MlirAttribute mlirDictionaryAttrGetElementByName(MlirAttribute attr, MlirStringRef name);
MlirAttribute mlirSymbolRefAttrGet(MlirContext context, MlirStringRef root, intptr_t count, const MlirAttribute *nested);
MlirStringRef mlirSymbolRefAttrGetRootReference(MlirAttribute attr);
MlirStringRef mlirSymbolRefAttrGetLeafReference(MlirAttribute attr);
intptr_t mlirSymbolRefAttrGetNumNestedReferences(MlirAttribute attr);
MlirAttribute mlirSymbolRefAttrGetNestedReference(MlirAttribute attr, intptr_t index);
bool mlirAttributeIsAFlatSymbolRef(MlirAttribute attr);
MlirAttribute mlirFlatSymbolRefAttrGet(MlirContext context, MlirStringRef name);
MlirStringRef mlirFlatSymbolRefAttrGetName(void);
MlirStringRef mlirFlatSymbolRefAttrGetValue(MlirAttribute attr);
/* Spelt as in mlir-c. */
MlirAttribute mlirDisctinctAttrCreate(MlirAttribute referenced);
MlirAttribute mlirOpaqueAttrGet(MlirContext context, MlirStringRef dialect, intptr_t length, const char *data, MlirType ty);
MlirStringRef mlirOpaqueAttrGetDialectNamespace(MlirAttribute attr);
MlirStringRef mlirOpaqueAttrGetData(MlirAttribute attr);
MlirAttribute mlirStridedLayoutAttrGet(MlirContext context, int64_t offset, intptr_t count, const int64_t *strides);
int64_t mlirStridedLayoutAttrGetOffset(MlirAttribute attr);
intptr_t mlirStridedLayoutAttrGetNumStrides(MlirAttribute attr);
int64_t mlirStridedLayoutAttrGetStride(MlirAttribute attr, intptr_t index);
/* Any other map or set comes from mlirAttributeParseGet. */
MlirAffineMap mlirAffineMapMultiDimIdentityGet(MlirContext context, intptr_t dims);
MlirAttribute mlirAffineMapAttrGet(MlirAffineMap map);
MlirAffineMap mlirAffineMapAttrGetValue(MlirAttribute attr);
bool mlirAffineMapEqual(MlirAffineMap a, MlirAffineMap b);
bool mlirAffineMapIsIdentity(MlirAffineMap map);
intptr_t mlirAffineMapGetNumDims(MlirAffineMap map);
intptr_t mlirAffineMapGetNumSymbols(MlirAffineMap map);
intptr_t mlirAffineMapGetNumResults(MlirAffineMap map);
void mlirAffineMapPrint(MlirAffineMap map, MlirStringCallback callback, void *data);
MlirAttribute mlirIntegerSetAttrGet(MlirIntegerSet set);
MlirIntegerSet mlirIntegerSetAttrGetValue(MlirAttribute attr);
void mlirIntegerSetPrint(MlirIntegerSet set, MlirStringCallback callback, void *data);

/* ---- The classes of attributes and locations ---- */

bool mlirAttributeIsAAffineMap(MlirAttribute attr);
MlirTypeID mlirAffineMapAttrGetTypeID(void);
MlirStringRef mlirAffineMapAttrGetName(void);
bool mlirAttributeIsAArray(MlirAttribute attr);
MlirTypeID mlirArrayAttrGetTypeID(void);
MlirStringRef mlirArrayAttrGetName(void);
bool mlirAttributeIsADictionary(MlirAttribute attr);
MlirTypeID mlirDictionaryAttrGetTypeID(void);
MlirStringRef mlirDictionaryAttrGetName(void);
bool mlirAttributeIsAFloat(MlirAttribute attr);
MlirTypeID mlirFloatAttrGetTypeID(void);
MlirStringRef mlirFloatAttrGetName(void);
bool mlirAttributeIsAInteger(MlirAttribute attr);
MlirTypeID mlirIntegerAttrGetTypeID(void);
MlirStringRef mlirIntegerAttrGetName(void);
bool mlirAttributeIsAIntegerSet(MlirAttribute attr);
MlirTypeID mlirIntegerSetAttrGetTypeID(void);
MlirStringRef mlirIntegerSetAttrGetName(void);
bool mlirAttributeIsAOpaque(MlirAttribute attr);
MlirTypeID mlirOpaqueAttrGetTypeID(void);
MlirStringRef mlirOpaqueAttrGetName(void);
bool mlirAttributeIsAString(MlirAttribute attr);
MlirTypeID mlirStringAttrGetTypeID(void);
MlirStringRef mlirStringAttrGetName(void);
bool mlirAttributeIsASymbolRef(MlirAttribute attr);
MlirTypeID mlirSymbolRefAttrGetTypeID(void);
MlirStringRef mlirSymbolRefAttrGetName(void);
bool mlirAttributeIsAType(MlirAttribute attr);
MlirTypeID mlirTypeAttrGetTypeID(void);
MlirStringRef mlirTypeAttrGetName(void);
bool mlirAttributeIsAUnit(MlirAttribute attr);
MlirTypeID mlirUnitAttrGetTypeID(void);
MlirStringRef mlirUnitAttrGetName(void);
bool mlirAttributeIsAStridedLayout(MlirAttribute attr);
MlirTypeID mlirStridedLayoutAttrGetTypeID(void);
MlirStringRef mlirStridedLayoutAttrGetName(void);
bool mlirAttributeIsASparseElements(MlirAttribute attr);
MlirTypeID mlirSparseElementsAttrGetTypeID(void);
MlirStringRef mlirSparseElementsAttrGetName(void);
bool mlirAttributeIsADenseResourceElements(MlirAttribute attr);
MlirTypeID mlirDenseResourceElementsAttrGetTypeID(void);
MlirStringRef mlirDenseResourceElementsAttrGetName(void);
bool mlirLocationIsAFileLineColRange(MlirLocation location);
MlirTypeID mlirLocationFileLineColRangeGetTypeID(void);
bool mlirLocationIsACallSite(MlirLocation location);
MlirTypeID mlirLocationCallSiteGetTypeID(void);
bool mlirLocationIsAFused(MlirLocation location);
MlirTypeID mlirLocationFusedGetTypeID(void);
bool mlirLocationIsAName(MlirLocation location);
MlirTypeID mlirLocationNameGetTypeID(void);

/* ---- Dense arrays ---- */

MlirTypeID mlirDenseArrayAttrGetTypeID(void);
intptr_t mlirDenseArrayGetNumElements(MlirAttribute attr);
bool mlirAttributeIsADenseBoolArray(MlirAttribute attr);
MlirAttribute mlirDenseBoolArrayGet(MlirContext context, intptr_t count, const int32_t *values);
bool mlirDenseBoolArrayGetElement(MlirAttribute attr, intptr_t index);
bool mlirAttributeIsADenseI8Array(MlirAttribute attr);
MlirAttribute mlirDenseI8ArrayGet(MlirContext context, intptr_t count, const int8_t *values);
int8_t mlirDenseI8ArrayGetElement(MlirAttribute attr, intptr_t index);
bool mlirAttributeIsADenseI16Array(MlirAttribute attr);
MlirAttribute mlirDenseI16ArrayGet(MlirContext context, intptr_t count, const int16_t *values);
int16_t mlirDenseI16ArrayGetElement(MlirAttribute attr, intptr_t index);
bool mlirAttributeIsADenseI32Array(MlirAttribute attr);
MlirAttribute mlirDenseI32ArrayGet(MlirContext context, intptr_t count, const int32_t *values);
int32_t mlirDenseI32ArrayGetElement(MlirAttribute attr, intptr_t index);
bool mlirAttributeIsADenseI64Array(MlirAttribute attr);
MlirAttribute mlirDenseI64ArrayGet(MlirContext context, intptr_t count, const int64_t *values);
int64_t mlirDenseI64ArrayGetElement(MlirAttribute attr, intptr_t index);
bool mlirAttributeIsADenseF32Array(MlirAttribute attr);
MlirAttribute mlirDenseF32ArrayGet(MlirContext context, intptr_t count, const float *values);
float mlirDenseF32ArrayGetElement(MlirAttribute attr, intptr_t index);
bool mlirAttributeIsADenseF64Array(MlirAttribute attr);
MlirAttribute mlirDenseF64ArrayGet(MlirContext context, intptr_t count, const double *values);
double mlirDenseF64ArrayGetElement(MlirAttribute attr, intptr_t index);

/* ---- Constants ---- */

bool mlirAttributeIsAElements(MlirAttribute attr);
int64_t mlirElementsAttrGetNumElements(MlirAttribute attr);
bool mlirElementsAttrIsValidIndex(MlirAttribute attr, intptr_t rank, uint64_t *indices);
MlirAttribute mlirElementsAttrGetValue(MlirAttribute attr, intptr_t rank, uint64_t *indices);
bool mlirAttributeIsADenseElements(MlirAttribute attr);
bool mlirAttributeIsADenseIntElements(MlirAttribute attr);
bool mlirAttributeIsADenseFPElements(MlirAttribute attr);
MlirTypeID mlirDenseIntOrFPElementsAttrGetTypeID(void);
MlirAttribute mlirDenseElementsAttrGet(MlirType ty, intptr_t count, const MlirAttribute *elements);
MlirAttribute mlirDenseElementsAttrSplatGet(MlirType ty, MlirAttribute element);
/* Raw data is little-endian, and an i1 takes a byte, as it does after LLVM 22. */
MlirAttribute mlirDenseElementsAttrRawBufferGet(MlirType ty, size_t size, const void *data);
const void *mlirDenseElementsAttrGetRawData(MlirAttribute attr);
MlirAttribute mlirDenseElementsAttrReshapeGet(MlirAttribute attr, MlirType ty);
bool mlirDenseElementsAttrIsSplat(MlirAttribute attr);
MlirAttribute mlirDenseElementsAttrGetSplatValue(MlirAttribute attr);
MlirAttribute mlirDenseElementsAttrBoolGet(MlirType ty, intptr_t count, const int32_t *values);
MlirAttribute mlirDenseElementsAttrBoolSplatGet(MlirType ty, bool value);
bool mlirDenseElementsAttrGetBoolValue(MlirAttribute attr, intptr_t index);
int32_t mlirDenseElementsAttrGetBoolSplatValue(MlirAttribute attr);
uint64_t mlirDenseElementsAttrGetIndexValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirDenseElementsAttrFloat16Get(MlirType ty, intptr_t count, const uint16_t *bits);
MlirAttribute mlirDenseElementsAttrBFloat16Get(MlirType ty, intptr_t count, const uint16_t *bits);
MlirAttribute mlirDenseElementsAttrStringGet(MlirType ty, intptr_t count, MlirStringRef *strings);
MlirStringRef mlirDenseElementsAttrGetStringValue(MlirAttribute attr, intptr_t index);
MlirStringRef mlirDenseElementsAttrGetStringSplatValue(MlirAttribute attr);
/* A resource's data is copied, so the deleter is called before this returns. */
MlirAttribute mlirUnmanagedDenseResourceElementsAttrGet(MlirType ty, MlirStringRef name, void *bytes, size_t size, size_t alignment, bool isMutable, MlirResourceDeleter deleter, void *data);
MlirAttribute mlirUnmanagedDenseBoolResourceElementsAttrGet(MlirType ty, MlirStringRef name, intptr_t count, const int32_t *values);
bool mlirDenseBoolResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirSparseElementsAttribute(MlirType ty, MlirAttribute indices, MlirAttribute values);
MlirAttribute mlirSparseElementsAttrGetIndices(MlirAttribute attr);
MlirAttribute mlirSparseElementsAttrGetValues(MlirAttribute attr);

/* ---- Constants of each type of number ---- */

MlirAttribute mlirDenseElementsAttrUInt8Get(MlirType ty, intptr_t count, const uint8_t *values);
MlirAttribute mlirDenseElementsAttrUInt8SplatGet(MlirType ty, uint8_t value);
uint8_t mlirDenseElementsAttrGetUInt8Value(MlirAttribute attr, intptr_t index);
uint8_t mlirDenseElementsAttrGetUInt8SplatValue(MlirAttribute attr);
MlirAttribute mlirUnmanagedDenseUInt8ResourceElementsAttrGet(MlirType ty, MlirStringRef name, intptr_t count, const uint8_t *values);
uint8_t mlirDenseUInt8ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirDenseElementsAttrInt8Get(MlirType ty, intptr_t count, const int8_t *values);
MlirAttribute mlirDenseElementsAttrInt8SplatGet(MlirType ty, int8_t value);
int8_t mlirDenseElementsAttrGetInt8Value(MlirAttribute attr, intptr_t index);
int8_t mlirDenseElementsAttrGetInt8SplatValue(MlirAttribute attr);
MlirAttribute mlirUnmanagedDenseInt8ResourceElementsAttrGet(MlirType ty, MlirStringRef name, intptr_t count, const int8_t *values);
int8_t mlirDenseInt8ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirDenseElementsAttrUInt16Get(MlirType ty, intptr_t count, const uint16_t *values);
MlirAttribute mlirDenseElementsAttrUInt16SplatGet(MlirType ty, uint16_t value);
uint16_t mlirDenseElementsAttrGetUInt16Value(MlirAttribute attr, intptr_t index);
uint16_t mlirDenseElementsAttrGetUInt16SplatValue(MlirAttribute attr);
MlirAttribute mlirUnmanagedDenseUInt16ResourceElementsAttrGet(MlirType ty, MlirStringRef name, intptr_t count, const uint16_t *values);
uint16_t mlirDenseUInt16ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirDenseElementsAttrInt16Get(MlirType ty, intptr_t count, const int16_t *values);
MlirAttribute mlirDenseElementsAttrInt16SplatGet(MlirType ty, int16_t value);
int16_t mlirDenseElementsAttrGetInt16Value(MlirAttribute attr, intptr_t index);
int16_t mlirDenseElementsAttrGetInt16SplatValue(MlirAttribute attr);
MlirAttribute mlirUnmanagedDenseInt16ResourceElementsAttrGet(MlirType ty, MlirStringRef name, intptr_t count, const int16_t *values);
int16_t mlirDenseInt16ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirDenseElementsAttrUInt32Get(MlirType ty, intptr_t count, const uint32_t *values);
MlirAttribute mlirDenseElementsAttrUInt32SplatGet(MlirType ty, uint32_t value);
uint32_t mlirDenseElementsAttrGetUInt32Value(MlirAttribute attr, intptr_t index);
uint32_t mlirDenseElementsAttrGetUInt32SplatValue(MlirAttribute attr);
MlirAttribute mlirUnmanagedDenseUInt32ResourceElementsAttrGet(MlirType ty, MlirStringRef name, intptr_t count, const uint32_t *values);
uint32_t mlirDenseUInt32ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirDenseElementsAttrInt32Get(MlirType ty, intptr_t count, const int32_t *values);
MlirAttribute mlirDenseElementsAttrInt32SplatGet(MlirType ty, int32_t value);
int32_t mlirDenseElementsAttrGetInt32Value(MlirAttribute attr, intptr_t index);
int32_t mlirDenseElementsAttrGetInt32SplatValue(MlirAttribute attr);
MlirAttribute mlirUnmanagedDenseInt32ResourceElementsAttrGet(MlirType ty, MlirStringRef name, intptr_t count, const int32_t *values);
int32_t mlirDenseInt32ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirDenseElementsAttrUInt64Get(MlirType ty, intptr_t count, const uint64_t *values);
MlirAttribute mlirDenseElementsAttrUInt64SplatGet(MlirType ty, uint64_t value);
uint64_t mlirDenseElementsAttrGetUInt64Value(MlirAttribute attr, intptr_t index);
uint64_t mlirDenseElementsAttrGetUInt64SplatValue(MlirAttribute attr);
MlirAttribute mlirUnmanagedDenseUInt64ResourceElementsAttrGet(MlirType ty, MlirStringRef name, intptr_t count, const uint64_t *values);
uint64_t mlirDenseUInt64ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirDenseElementsAttrInt64Get(MlirType ty, intptr_t count, const int64_t *values);
MlirAttribute mlirDenseElementsAttrInt64SplatGet(MlirType ty, int64_t value);
int64_t mlirDenseElementsAttrGetInt64Value(MlirAttribute attr, intptr_t index);
int64_t mlirDenseElementsAttrGetInt64SplatValue(MlirAttribute attr);
MlirAttribute mlirUnmanagedDenseInt64ResourceElementsAttrGet(MlirType ty, MlirStringRef name, intptr_t count, const int64_t *values);
int64_t mlirDenseInt64ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirDenseElementsAttrFloatGet(MlirType ty, intptr_t count, const float *values);
MlirAttribute mlirDenseElementsAttrFloatSplatGet(MlirType ty, float value);
float mlirDenseElementsAttrGetFloatValue(MlirAttribute attr, intptr_t index);
float mlirDenseElementsAttrGetFloatSplatValue(MlirAttribute attr);
MlirAttribute mlirUnmanagedDenseFloatResourceElementsAttrGet(MlirType ty, MlirStringRef name, intptr_t count, const float *values);
float mlirDenseFloatResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);
MlirAttribute mlirDenseElementsAttrDoubleGet(MlirType ty, intptr_t count, const double *values);
MlirAttribute mlirDenseElementsAttrDoubleSplatGet(MlirType ty, double value);
double mlirDenseElementsAttrGetDoubleValue(MlirAttribute attr, intptr_t index);
double mlirDenseElementsAttrGetDoubleSplatValue(MlirAttribute attr);
MlirAttribute mlirUnmanagedDenseDoubleResourceElementsAttrGet(MlirType ty, MlirStringRef name, intptr_t count, const double *values);
double mlirDenseDoubleResourceElementsAttrGetValue(MlirAttribute attr, intptr_t index);

/* ---- The pass manager ---- */

MlirPassManager mlirPassManagerCreate(MlirContext context);
MlirPassManager mlirPassManagerCreateOnOperation(MlirContext context, MlirStringRef anchor);
void mlirPassManagerDestroy(MlirPassManager manager);
MlirOpPassManager mlirPassManagerGetAsOpPassManager(MlirPassManager manager);
MlirOpPassManager mlirPassManagerGetNestedUnder(MlirPassManager manager, MlirStringRef anchor);
MlirOpPassManager mlirOpPassManagerGetNestedUnder(MlirOpPassManager manager, MlirStringRef anchor);
void mlirPassManagerAddOwnedPass(MlirPassManager manager, MlirPass pass);
void mlirOpPassManagerAddOwnedPass(MlirOpPassManager manager, MlirPass pass);
MlirLogicalResult mlirOpPassManagerAddPipeline(MlirOpPassManager manager, MlirStringRef text, MlirStringCallback callback, void *data);
MlirLogicalResult mlirParsePassPipeline(MlirOpPassManager manager, MlirStringRef text, MlirStringCallback callback, void *data);
void mlirPrintPassPipeline(MlirOpPassManager manager, MlirStringCallback callback, void *data);
/* The op is verified first. What the run prints goes to standard error when it ends. */
MlirLogicalResult mlirPassManagerRunOnOp(MlirPassManager manager, MlirOperation op);
void mlirPassManagerEnableVerifier(MlirPassManager manager, bool enable);
void mlirPassManagerEnableTiming(MlirPassManager manager);
void mlirPassManagerEnableStatistics(MlirPassManager manager, MlirPassDisplayMode mode);
void mlirPassManagerEnableIRPrinting(MlirPassManager manager, bool beforeAll, bool afterAll, bool moduleScope, bool onlyOnChange, bool onlyOnFailure, MlirOpPrintingFlags flags, MlirStringRef treePath);
/* Every pass is always registered, and pipeline text can name any. */
void mlirRegisterAllPasses(void);
void mlirRegisterTransformsPasses(void);

/* ---- Passes ---- */

MlirPass mlirCreateTransformsCanonicalizer(void);
void mlirRegisterTransformsCanonicalizer(void);
MlirPass mlirCreateTransformsCSE(void);
void mlirRegisterTransformsCSE(void);
MlirPass mlirCreateTransformsInliner(void);
void mlirRegisterTransformsInliner(void);
MlirPass mlirCreateTransformsSCCP(void);
void mlirRegisterTransformsSCCP(void);
MlirPass mlirCreateTransformsLoopInvariantCodeMotion(void);
void mlirRegisterTransformsLoopInvariantCodeMotion(void);
MlirPass mlirCreateTransformsPrintOpStats(void);
void mlirRegisterTransformsPrintOpStats(void);
MlirPass mlirCreateTransformsStripDebugInfo(void);
void mlirRegisterTransformsStripDebugInfo(void);
MlirPass mlirCreateTransformsSymbolDCE(void);
void mlirRegisterTransformsSymbolDCE(void);
MlirPass mlirCreateTransformsSymbolPrivatize(void);
void mlirRegisterTransformsSymbolPrivatize(void);
MlirPass mlirCreateTransformsViewOpGraph(void);
void mlirRegisterTransformsViewOpGraph(void);

#ifdef __cplusplus
}
#endif

#endif
