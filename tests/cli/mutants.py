"""What a report of mutants means, as its schema says."""


def apply_mutant(source, mutant):
    lines = source.split("\n")
    start, end = (sum(len(line) + 1 for line in lines[:at["line"] - 1]) + at["column"] - 1
                  for at in (mutant["location"]["start"], mutant["location"]["end"]))
    return source[:start] + mutant["replacement"] + source[end:]
