// Linked with examples/toy_capi.rs: the library knows the embedder's dialects and passes, and no others.
#include <stdio.h>

#include "tilir.h"

bool toyRegister(void);

#define TEXT mlirStringRefCreateFromCString

static void print(MlirStringRef text, void *stream) { fwrite(text.data, 1, text.length, stream); }

int main(void) {
  printf("registered: %d\n", toyRegister());
  MlirContext context = mlirContextCreate();
  printf("registered again: %d\n", toyRegister());
  printf("knows tosa.add: %d\n", mlirContextIsRegisteredOperation(context, TEXT("tosa.add")));

  MlirModule module = mlirModuleCreateParse(context, TEXT("func.func @spin(%r: !toy.ring<8>) -> !toy.ring<8> {\n"
                                                          "  %a = toy.rotate %r by 3 : !toy.ring<8>\n"
                                                          "  %b = toy.rotate %a by 4 : !toy.ring<8>\n"
                                                          "  return %b : !toy.ring<8>\n"
                                                          "}"));
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirParsePassPipeline(mlirPassManagerGetAsOpPassManager(manager), TEXT("builtin.module(toy-merge-rotations)"), print,
                        stderr);
  mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module));
  mlirOperationPrint(mlirModuleGetOperation(module), print, stdout);
  mlirContextDestroy(context);
  return 0;
}
