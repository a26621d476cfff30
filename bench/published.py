"""The published counts of docs/published-counts.md."""

from timing import heading, require, row, run

# What follows `luoshu count`, its answer, and who published it.
PUBLISHED = [
    ("magic 5 --up-to symmetry", 275305224, "Schroeppel; A006052"),
    ("magic 5 --up-to rearrangement", 68826306, "Schroeppel"),
    ("semimagic 4 --up-to symmetry", 68688, "A271103"),
    ("magic 5 --with associative --up-to symmetry", 48544, "A081262"),
    ("magic 5 --with pandiagonal --up-to symmetry", 3600, "A027567"),
    ("magic 7 --with concentric --up-to symmetry", 3835791613181952000, "White"),
    ("magic 12 --with most-perfect --up-to symmetry", 22295347200, "Ollerenshaw and Brée; A051235"),
    ("star 10 --up-to symmetry", 10882, "A200720"),
    ("hexagon 3 --up-to symmetry", 1, "Classical"),
    ("cube 3 --up-to symmetry", 4, "Classical"),
    ("$EXAMPLES/eye-and-hair.toml", 1225914276768514, "Diaconis and Efron's example"),
    ("latin 9 --with reduced", 377597570964258816, "A000315"),
    ("latin 10 --with reduced", 7580721483160132811489280, "A000315"),
    ("latin 4x12 --with reduced", 188237563987982390784, "A000573"),
    ("latin 5x11 --with reduced", 7533492323047902093312, "A001009"),
    ("latin 6x12 --with reduced", 16790769154925929673725062021120, "A275922"),
    ("latin 7 --up-to isotopy", 564, "A040082"),
    ("latin 7 --up-to main-class", 147, "A003090"),
    ("latin 8 --with diagonal,first-row", 7447587840, "A274171"),
    ("latin 8 --with diagonal --up-to equivalence", 4873096, "A287764"),
    ("latin 8 --with symmetric,first-row", 10936320, "A035481"),
    ("latin 8 --with idempotent,self-orthogonal", 103680, "A160367"),
    ("sudoku 9", 6670903752021072936960, "Felgenhauer and Jarvis; A107739"),
    ("sudoku 10", 1903816047972624930994913280000, "Pettersen; A291187"),
    ("sudoku 8 --up-to equivalence", 1673187, "A109741"),
    ("sudoku 9 --up-to equivalence", 5472730538, "Russell and Jarvis; A109741"),
]


def published(_limit: float) -> None:
    heading("`luoshu count`", "Count", "Source", "CPU")
    for puzzle, expected, source in PUBLISHED:
        done = run(f"luoshu count {puzzle}")
        require(done.output == f"{expected}\n", puzzle)
        row(f"`{puzzle.replace('$EXAMPLES', 'examples')}`", expected, source, done)
