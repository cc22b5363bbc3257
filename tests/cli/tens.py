"""The function p, its tests, and what other tools wrote of it."""

from manual import TOP

RESULTS = TOP / "tests/fixtures/results"
TENS = (TOP / "tests/fixtures/whitebox/tens.c").read_text()
DRIVER = """#include "tens.c"
int main(int count, char **words)
{
    return p(20, 10) != 50 || p(5, 30) != 20 || p(21, 10) != -8 || (count > 1 && (p(10, 10) != 50 || p(20, 20) != 20));
}
"""
