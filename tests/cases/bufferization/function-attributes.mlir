// FLAGS: --verify-diagnostics

func.func @valid(%a: tensor<2xf32> {bufferization.writable = true, bufferization.access = "read-write"},
                 %b: tensor<2xf32> {bufferization.buffer_layout = strided<[2]>}) {
  return
}

// expected-error @+1 {{has no body, so no argument can have 'bufferization.writable'}}
func.func private @declared(tensor<2xf32> {bufferization.writable = true})

// expected-error @+1 {{for 'bufferization.writable', which must be true or false}}
func.func @number(%a: tensor<2xf32> {bufferization.writable = 1}) {
  return
}

// expected-error @+1 {{has "all" for 'bufferization.access', which must be "none", "read"}}
func.func private @access(tensor<2xf32> {bufferization.access = "all"})

// expected-error @+1 {{which must be the layout of a memref}}
func.func private @layout(tensor<2xf32> {bufferization.buffer_layout = [1]})

// expected-error @+1 {{has the argument attribute 'bufferization.writeable', but those of bufferization are}}
func.func private @misspelt(tensor<2xf32> {bufferization.writeable = true})

// expected-error @+1 {{has 'bufferization.writable', which no function can have}}
func.func private @misplaced() attributes {bufferization.writable = true}
