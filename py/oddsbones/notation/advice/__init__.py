"""What was probably meant: other spellings, doubts about valid lines, and fixes."""
