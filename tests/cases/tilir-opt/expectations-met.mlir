// FLAGS: --split-input-file --verify-diagnostics
same.line // expected-error {{same.line}}
// -----
// expected-error@+2 {{further.down}}

further.down
// -----
further.up
// expected-error @-1 {{further.up}}
// -----
// expected-error @below {{first}}
// expected-error-re @below {{'{{[a-z]+}}.func' op {{.*}} second time}}
func.func private @first() func.func private @first() func.func private @first()
// expected-note @above {{first definition}}
// -----
func.func private @valid()
