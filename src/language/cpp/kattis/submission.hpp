// A class's methods can be reached only by including its file, which the judge also compiles by itself. A namespace
// keeps the two copies apart, so the headers that the file may include must be included before it opens.
#include <bits/stdc++.h>
#include <ext/pb_ds/assoc_container.hpp>
#include <ext/pb_ds/tree_policy.hpp>
#include <unistd.h>

typedef int judge_int;
typedef double judge_double;
#include "judge_calls.hpp"

inline namespace judge_submission {
#if __has_include("solution.cpp")
#include "solution.cpp"
#elif __has_include("Solution.cpp")
#include "Solution.cpp"
#elif __has_include("solution.cc")
#include "solution.cc"
#else
#error "submit a file called solution.cpp"
#endif
} // namespace judge_submission

#undef int
#undef double
#undef main
