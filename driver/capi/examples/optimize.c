/* Reads a file, runs a pipeline on it and writes the result: optimize INPUT PIPELINE OUTPUT */

#include <stdio.h>
#include <tilir.h>

static void write_text(MlirStringRef text, void *file) { fwrite(text.data, 1, text.length, file); }

static bool optimize(MlirContext context, const char *input, const char *pipeline, const char *output) {
  MlirModule module = mlirModuleCreateParseFromFile(context, mlirStringRefCreateFromCString(input));
  if (mlirModuleIsNull(module))
    return false;
  MlirOperation root = mlirModuleGetOperation(module);
  MlirPassManager passes = mlirPassManagerCreate(context);
  MlirLogicalResult parsed = mlirParsePassPipeline(mlirPassManagerGetAsOpPassManager(passes),
                                                   mlirStringRefCreateFromCString(pipeline), write_text, stderr);
  if (mlirLogicalResultIsFailure(parsed) || mlirLogicalResultIsFailure(mlirPassManagerRunOnOp(passes, root)))
    return false;
  FILE *file = fopen(output, "w");
  if (!file) {
    perror(output);
    return false;
  }
  mlirOperationPrint(root, write_text, file);
  return !(ferror(file) | fclose(file));
}

int main(int count, char **arguments) {
  if (count != 4) {
    fputs("usage: optimize INPUT PIPELINE OUTPUT\n", stderr);
    return 1;
  }
  MlirContext context = mlirContextCreate();
  bool succeeded = optimize(context, arguments[1], arguments[2], arguments[3]);
  mlirContextDestroy(context);
  return succeeded ? 0 : 1;
}
