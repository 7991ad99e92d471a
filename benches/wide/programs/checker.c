#include <stdio.h>

int main(int count, char** paths) {
    long long answer, output;
    if (count < 3 || fscanf(fopen(paths[2], "r"), "%lld", &answer) != 1) return 1;
    return scanf("%lld", &output) == 1 && output == answer ? 42 : 43;
}
