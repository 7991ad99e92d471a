// The whole standard library. It is precompiled once, and stands in for a submission's own first include of it.
#include <bits/stdc++.h>
