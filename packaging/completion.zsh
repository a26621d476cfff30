#compdef luoshu
# Made by scripts/regenerate from apps/cli/option_table.cpp. Do not edit.

local verb=${words[(r)(count|list|solve|check|estimate|make|sample|generate|grade|book|explain|export|show|classify|merge|judge)]} operands
local -a accepted
[[ $verb == count ]] && operands='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells'
[[ $verb == list ]] && operands='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells'
[[ $verb == solve ]] && operands='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells'
[[ $verb == check ]] && operands='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells'
[[ $verb == estimate ]] && operands='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells'
[[ $verb == make ]] && operands='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells'
[[ $verb == sample ]] && operands='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells'
[[ $verb == generate ]] && operands='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells'
[[ $verb == grade ]] && operands='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells'
[[ $verb == book ]] && operands=''
[[ $verb == explain ]] && operands='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells'
[[ $verb == export ]] && operands='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells'
[[ $verb == show ]] && operands=''
[[ $verb == classify ]] && operands=''
[[ $verb == merge ]] && operands=''
[[ $verb == judge ]] && operands='latin lanqiao-magic4 p1274'
[[ $verb == (count|list|solve|check|estimate|make|sample|generate|grade|explain|export) ]] &&
  accepted+=("*--with=[more rules, separated by commas]:RULES:_values -s , RULES pandiagonal associative most-perfect bimagic concentric corners quadrants centre first-row reduced diagonal symmetric idempotent row-complete self-orthogonal")
[[ $verb == (count|list|solve|check|estimate|make|sample|generate|grade|explain|export) ]] &&
  accepted+=("*--given=[fix a cell; rows and columns count from 1; repeatable]:R,C=V:")
[[ $verb == (count|list|solve|check|estimate|make|sample|generate|grade|explain|export) ]] &&
  accepted+=("*--rule=[a condition, such as 'r1c1 < r1c2', '\[AB\] * C = \[DE\]' or 'for x y in adjacent\: prime(x + y)'; repeatable]:TEXT:")
[[ $verb == (count|list|solve|check|estimate|make|sample|generate|grade|explain|export) ]] &&
  accepted+=("*--omit=[for grid, a cell that is not there; repeatable]:R,C:")
[[ $verb == (count|list|solve|check|estimate|make|sample|generate|grade|explain|export) ]] &&
  accepted+=("--values=[-7..8, -16..16\:4, 5,17,29, 1,1,2,2, 1/8,0.25, A..F, primes\:1..1000, positive, integers or rationals]:SPEC:")
[[ $verb == (count|list|solve|check|estimate|make|sample|generate|grade|explain|export) ]] &&
  accepted+=("--repeats[any value any number of times]")
[[ $verb == (count|list|solve|check|estimate|make|sample|generate|grade|explain|export) ]] &&
  accepted+=("--distinct[no value twice]")
[[ $verb == (count|list|solve|check|estimate|make|sample|generate|grade|explain|export) ]] &&
  accepted+=("--sum=[the magic sum, or a range of them, A..B]:S:")
[[ $verb == (count|list|solve|check|estimate|make|sample|generate|grade|explain|export) ]] &&
  accepted+=("*--orthogonal-to=[with that Latin square, every pair of symbols occurs once; repeatable]:FILE:_files")
[[ $verb == (count|list|solve|check|estimate|explain) ]] &&
  accepted+=("--up-to=[when two solutions are one]:WHAT:(symmetry isotopy main-class rearrangement equivalence)")
[[ $verb == (count|list|solve|check|estimate|make|sample|generate|grade|explain|export|show|classify) ]] &&
  accepted+=("--blank=[what marks an empty cell, in the grid file and in the output]:TOKEN:")
[[ $verb == (count|list|solve|check|estimate|make|sample|generate|grade|explain|export|show|classify) ]] &&
  accepted+=("--labels=[which margins of the grid file are labels, where that is in doubt]:WHERE:(none top left both)")
[[ $verb == (count|list|solve|check|estimate|make|sample|generate|grade|explain|export|show|classify) ]] &&
  accepted+=("--range=[only those fields of the grid file, as a spreadsheet numbers them]:B2:E5:")
[[ $verb == (count|list|solve|check|estimate|make|sample|generate|grade|explain|export|show|classify) ]] &&
  accepted+=("--columns=[the row, column and value of a list of cells, by heading or number]:R,C,V:")
[[ $verb == (count|list|solve|check|estimate|make|sample|generate|grade|explain|export|show|classify) ]] &&
  accepted+=("--encoding=[the grid file's encoding, if it is not UTF-8, by its iconv name]:NAME:")
[[ $verb == (count|list|solve|check|estimate|make|sample|generate|grade|explain|export|show|classify) ]] &&
  accepted+=("--size=[the size of the grids\: N or RxC]:SIZE:")
[[ $verb == (count) ]] &&
  accepted+=("--by=[a line for each magic sum (sum), or each value of a cell (R,C or its name)]:WHAT:")
[[ $verb == (count) ]] &&
  accepted+=("--formula[the count as a polynomial in the magic sum]")
[[ $verb == (count) ]] &&
  accepted+=("--double-check[again, by another method]")
[[ $verb == (count|list|judge) ]] &&
  accepted+=("--force[even if forecast to take over a day]")
[[ $verb == (count) ]] &&
  accepted+=("--journal=[record finished work, and resume from it]:FILE:_files")
[[ $verb == (count) ]] &&
  accepted+=("--shard=[only this part; needs --journal]:I/N:")
[[ $verb == (list|sample|generate) ]] &&
  accepted+=("--limit=[how many]:N:")
[[ $verb == (list) ]] &&
  accepted+=("--unordered[any order, which can be much faster]")
[[ $verb == (solve) ]] &&
  accepted+=("--least[the first in list order]")
[[ $verb == (solve) ]] &&
  accepted+=("--unique[status 1 unless there is exactly one]")
[[ $verb == (solve) ]] &&
  accepted+=("--steps[the reasoning, a line a step, before the grid]")
[[ $verb == (check) ]] &&
  accepted+=("--totals[also what each line comes to]")
[[ $verb == (check) ]] &&
  accepted+=("--all[whether the file is every solution, once each]")
[[ $verb == (solve|export) ]] &&
  accepted+=("--minimise=[the best by sum, largest, a cell, weights\:FILE or distance\:FILE; also --minimize]:GOAL:")
[[ $verb == (solve|export) ]] &&
  accepted+=("--maximise=[the same, for the greatest; also --maximize]:GOAL:")
[[ $verb == (solve) ]] &&
  accepted+=("--value-only[the best value, in place of the grid]")
[[ $verb == (make|sample) ]] &&
  accepted+=("--method=[the construction; sample randomises williams, orthogonal and youden]:NAME:(siamese lux strachey bordered matlab cyclic williams orthogonal youden)")
[[ $verb == (make|sample) ]] &&
  accepted+=("--second-values=[the symbols of an orthogonal pair's second square]:SPEC:")
[[ $verb == (make|sample) ]] &&
  accepted+=("--squares=[so many mutually orthogonal squares, two by default]:K:")
[[ $verb == (sample) ]] &&
  accepted+=("--subjects=[exactly so many rows, in which the design's sequences repeat]:N:")
[[ $verb == (make|sample|show) ]] &&
  accepted+=("--serpentine[number a field book's plots back and forth along the rows]")
[[ $verb == (check) ]] &&
  accepted+=("--design=[one verdict on the whole file as that design]:KIND:(williams orthogonal youden)")
[[ $verb == (generate) ]] &&
  accepted+=("--clues=[exactly so many givens]:N:")
[[ $verb == (generate) ]] &&
  accepted+=("--difficulty=[the reasoning needed, medium by default; several, with commas, share the limit]:D:(easy medium hard expert)")
[[ $verb == (generate) ]] &&
  accepted+=("--symmetric[givens whose pattern survives a half turn]")
[[ $verb == (generate) ]] &&
  accepted+=("--operations=[those of + - x / that a calcudoku's cages may have]:SIGNS:")
[[ $verb == (generate) ]] &&
  accepted+=("*--replace=[with the same --seed, another puzzle in that place; repeatable]:N:")
[[ $verb == (generate|book) ]] &&
  accepted+=("--answers=[write the solutions there]:FILE:_files")
[[ $verb == (explain) ]] &&
  accepted+=("--compare[run each kind of pruning, and time it]")
[[ $verb == (export) ]] &&
  accepted+=("--to=[the other solver's language]:LANGUAGE:(minizinc cnf)")
[[ $verb == (count|list|solve|check|estimate|make|sample|generate|grade|book|show|classify|merge) ]] &&
  accepted+=("--format=[how to write; by default as the output's name says, or else as text]:F:(text line csv json markdown latex svg html long compact toml fieldbook)")
[[ $verb == (list|solve|check|make|sample|generate|book|show) ]] &&
  accepted+=("--title=[the heading of a sheet, in html, svg and latex]:TEXT:")
accepted+=("--output=[write there; a failed run leaves the file as it was]:FILE:_files" "-o[write there; a failed run leaves the file as it was]:FILE:_files")
accepted+=("--threads=[by default, every core that the process may use]:N:")
[[ $verb == (count|list|solve|estimate|sample|generate|explain|judge) ]] &&
  accepted+=("--engine=[the method, auto by default]:NAME:(auto plain search lines graphs sat local roots beliefs lanes orbits)")
accepted+=("--time-limit=[stop with status 3 after that long]:SECONDS:")
accepted+=("--seed=[the same seed gives the same output]:N:")
accepted+=("--lang=[of help, messages, steps and sheets; by default the locale's]:LANGUAGE:(en zh)")
accepted+=("--stats[figures about the run, on standard error]")
accepted+=("--quiet[no progress and no notes]")
accepted+=("--help[print help; after a verb, that verb's own]" "-h[print help; after a verb, that verb's own]")
accepted+=("--version[print the version]")

_arguments $accepted '1:verb:(count list solve check estimate make sample generate grade book explain export show classify merge judge)' \
  '2:name or file:{_alternative "names:name:($operands)" "files:file:_files"}' '*:size or file:_files'
