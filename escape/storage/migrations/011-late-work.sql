ALTER TABLE students ADD late_until REAL;  -- their own deadline for late work, once they have one
ALTER TABLE students ADD also_opened TEXT NOT NULL DEFAULT '';  -- a challenge with the same quiz
